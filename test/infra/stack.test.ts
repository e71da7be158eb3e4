import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Stack } from "aws-cdk-lib";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { afterAll, expect, test } from "vitest";
import { grantsOf } from "../../infra/grants.ts";
import { AWS_CONFIG, FUNCTION_NAMES } from "../../shared/adapters/aws/deployment.ts";
import { QUEUE_NAMES } from "../../shared/ports/queue.ts";
import { LEASE_MS } from "../../shared/work/lease.ts";
import { RESOURCES } from "../support/aws-roles.ts";
import { appIn } from "../support/synthesis.ts";

const folder = mkdtempSync(join(tmpdir(), "vortal-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const app = appIn(folder, { "@aws-cdk/core:failSynthOnValidationErrors": false });
new Bucket(new Stack(app, "careless"), "Bucket");
const resources = app.synth().getStackByName("vortal").template.Resources;

const all = (type: string) => Object.values(resources).filter(({ Type }) => Type === `AWS::${type}`);
const propertiesOf = (type: string) => all(type).map(({ Properties }) => Properties);
const functionOf = (name: string) =>
  propertiesOf("Lambda::Function").find(({ FunctionName }) => FunctionName === `vortal-${name}`);

test("cdk-nag finds fault with a careless bucket, and nothing in the stack that has no stated reason", () => {
  const { pluginReports } = JSON.parse(readFileSync(join(app.outdir, "validation-report.json"), "utf8"));
  const faulty = pluginReports
    .flatMap(({ violations }) => violations)
    .flatMap(({ violatingConstructs }) => violatingConstructs);
  expect(new Set(faulty.map(({ constructPath }) => constructPath.split("/")[0]))).toEqual(new Set(["careless"]));
});

test("the data can be recovered, and outlives the stack", () => {
  expect(all("DynamoDB::Table")).toMatchObject([
    {
      DeletionPolicy: "Retain",
      Properties: { PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true } },
    },
  ]);
  expect(all("S3::Bucket")).toMatchObject([
    { DeletionPolicy: "Retain", Properties: { VersioningConfiguration: { Status: "Enabled" } } },
    // The web app's files.
    { DeletionPolicy: "Delete" },
  ]);
  expect(all("SES::EmailIdentity")).toMatchObject([{ DeletionPolicy: "RetainExceptOnCreate" }]);
  expect(propertiesOf("Logs::LogGroup").map(({ RetentionInDays }) => RetentionInDays)).toEqual(
    propertiesOf("Lambda::Function").map(() => 30),
  );
});

test.each(QUEUE_NAMES)(
  "a turn on the %s queue has time to end, ends within its lease, and may queue the next",
  (name) => {
    const { Timeout, RecursiveLoop } = functionOf(name);
    const queue = propertiesOf("SQS::Queue").find(({ QueueName }) => QueueName === `vortal-${name}`);
    expect(Timeout * 1000).toBeGreaterThan(2 * AWS_CONFIG.turnMs);
    expect(Timeout * 1000).toBeLessThan(LEASE_MS);
    expect(RecursiveLoop).toBe("Allow");
    expect(queue).toMatchObject({ VisibilityTimeout: 6 * Timeout, RedrivePolicy: { maxReceiveCount: 5 } });
  },
);

test("spending is capped in ways that a new account's quotas allow", () => {
  for (const { ReservedConcurrentExecutions, MemorySize = 128 } of propertiesOf("Lambda::Function")) {
    expect(ReservedConcurrentExecutions).toBeUndefined();
    expect(MemorySize).toBeLessThanOrEqual(3008);
  }
  expect(
    propertiesOf("Lambda::EventSourceMapping").map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency),
  ).toEqual([2, 2, 2, 2, 2]);
  expect(propertiesOf("ApiGateway::Stage")).toMatchObject([{ MethodSettings: [{ ThrottlingRateLimit: 10 }] }]);
  expect(JSON.stringify(propertiesOf("Budgets::Budget"))).toContain("o@example.org");
});

test.each(FUNCTION_NAMES)(
  "the %s role has the grants that the tests enforce, and beyond them only its logs and queue",
  (name) => {
    const role = functionOf(name).Role["Fn::GetAtt"][0];
    const statements = propertiesOf("IAM::Policy")
      .filter(({ Roles }) => Roles[0].Ref === role)
      .flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
    const actionsOf = (list) =>
      new Set(list.flatMap(({ Effect, Action }) => [Action].flat().map((action) => `${Effect} ${action}`)));
    const own = [...actionsOf(statements)].filter((action) => !/ logs:| sqs:(?!Send)/.test(action));
    expect(new Set(own)).toEqual(actionsOf(grantsOf(name, RESOURCES)));
    expect(statements.flatMap(({ Resource }) => Resource)).not.toContain("*");
    expect(resources[role].Properties.ManagedPolicyArns).toBeUndefined();
  },
);

test("every alarm reaches the operator and has its line in the runbook", () => {
  const runbook = readFileSync("docs/runbook.md", "utf8");
  const kinds = new Set<string>();
  for (const { AlarmActions, AlarmDescription } of propertiesOf("CloudWatch::Alarm")) {
    expect(AlarmActions).toHaveLength(1);
    kinds.add(/See "(.+)"/.exec(AlarmDescription)![1]);
  }
  expect(new Set([...runbook.matchAll(/^\| `([a-z-]+)`/gm)].map(([, kind]) => kind))).toEqual(kinds);
  expect(propertiesOf("SNS::Subscription")).toMatchObject([{ Endpoint: "o@example.org" }]);
  expect(JSON.stringify(propertiesOf("SNS::TopicPolicy"))).toContain("cloudwatch.amazonaws.com");
});

test("the web app's files come from S3, and take no run of a function", () => {
  const [{ Integration }] = propertiesOf("ApiGateway::Method").filter(({ HttpMethod }) => HttpMethod === "GET");
  expect(JSON.stringify(Integration.Uri)).toMatch(/:s3:path\/.*WebAssetsBucket.*\/\{file\}/);
});
