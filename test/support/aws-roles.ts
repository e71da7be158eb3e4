import type { IncomingMessage } from "node:http";
import { grantsOf, type Resources, type Statement } from "../../infra/grants.ts";
import { LOCAL_DEFAULTS } from "../../infra/local.ts";
import type { FunctionName } from "../../shared/adapters/aws/deployment.ts";

/** A request in the terms in which IAM judges it. */
export interface AwsCall {
  /** The function that made it. Undefined for a test's own calls. */
  caller?: FunctionName;
  service: string;
  action: string;
  resource: string;
  context: Record<string, string[]>;
  body: Buffer;
}

/** A deployment has one of each, so their kinds stand in for their ARNs. */
export const RESOURCES: Resources = {
  table: "dynamodb",
  bucket: "s3",
  queues: ["sqs"],
  secrets: "/vortal/secrets",
  firstToken: "secretsmanager",
  renderFunction: "vortal-render",
  mail: ["ses"],
  sender: LOCAL_DEFAULTS.sender,
};

function describeS3({ method, url }: IncomingMessage) {
  const { pathname, searchParams } = new URL(url!, "http://s3");
  if (searchParams.has("list-type")) return { action: "s3:ListBucket", resource: "s3" };
  const operation = searchParams.has("delete") ? "DeleteObject" : { GET: "GetObject", PUT: "PutObject" }[method!];
  return { action: `s3:${operation}`, resource: `s3${pathname}` };
}

function describeSes(body: Buffer) {
  const form = new URLSearchParams(body.toString());
  const from = form.get("Source")!.replace(/^.*<|>$/g, "");
  return { action: `ses:${form.get("Action")}`, context: { "ses:FromAddress": [from] } };
}

function describeJson(service: string, { headers }: IncomingMessage, body: Buffer) {
  const operation = String(headers["x-amz-target"]).split(".").at(-1)!;
  const action = `${service}:${operation.replace("SendMessageBatch", "SendMessage")}`;
  if (service === "ssm") {
    const { Name, Names, Path } = JSON.parse(body.toString());
    return { action, resource: Name ?? Path ?? Names[0] };
  }
  const partitions = [...body.toString().matchAll(/":?pk":\{"S":("(?:[^"\\]|\\.)*")/g)].map(([, key]) =>
    JSON.parse(key),
  );
  return { action, context: { "dynamodb:LeadingKeys": partitions } };
}

const describeLambda = ({ url }: IncomingMessage) => ({
  action: "lambda:InvokeFunction",
  resource: /functions\/(.+)\/invocations$/.exec(url!)![1],
});

export function describeCall(request: IncomingMessage, body: Buffer): AwsCall {
  const service = /\/(\w+)\/aws4_request/.exec(request.headers.authorization!)![1];
  const caller = /app\/vortal-(\w+)/.exec(request.headers["user-agent"]!)?.[1] as FunctionName | undefined;
  const details =
    service === "s3"
      ? describeS3(request)
      : service === "ses"
        ? describeSes(body)
        : service === "lambda"
          ? describeLambda(request)
          : describeJson(service, request, body);
  return { caller, service, resource: service, context: {}, body, ...details };
}

const matches = (patterns: string[], text: string) =>
  patterns.some((pattern) => (pattern.endsWith("*") ? text.startsWith(pattern.slice(0, -1)) : text === pattern));

function applies({ Action, Resource, Condition = {} }: Statement, { action, resource, context }: AwsCall) {
  const holds = Object.entries(Condition).every(([operator, keys]) =>
    Object.entries(keys).every(([key, patterns]) =>
      (context[key] ?? [])[operator.startsWith("ForAllValues:") ? "every" : "some"]((value) =>
        matches(patterns, value),
      ),
    ),
  );
  return holds && matches(Action, action) && matches(Resource, resource);
}

export function isGranted(call: AwsCall) {
  if (!call.caller) return true;
  const effects = grantsOf(call.caller, RESOURCES).flatMap((statement) =>
    applies(statement, call) ? statement.Effect : [],
  );
  return effects.includes("Allow") && !effects.includes("Deny");
}
