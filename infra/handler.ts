import { Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import {
  Architecture,
  type Code,
  Function as Lambda,
  LoggingFormat,
  RecursiveLoop,
  Runtime,
} from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { FunctionName } from "../shared/adapters/aws/deployment.ts";
import { SECOND } from "../shared/text/duration.ts";
import { LEASE_MS } from "../shared/work/lease.ts";
import { grantsOf, type Resources } from "./grants.ts";
import { MEMORY_MB } from "./sizes.ts";

/** Lambda ends a turn before its lease runs out, so that no two turns of one task ever run at once. */
export const TURN_TIMEOUT = Duration.millis(LEASE_MS - 20 * SECOND);

const NEED_NO_MODEL: FunctionName[] = ["notify", "tick", "bounce"];

/** What all functions have in common. */
export interface Common {
  stackName: string;
  mostMemoryMb: number;
  code: Code;
  codeWithoutModel: Code;
  codeWithChromium: Code;
  environment: Record<string, string>;
  resources: Resources;
}

function codeOf(name: FunctionName, { code, codeWithoutModel, codeWithChromium }: Common): Code {
  if (name === "render") return codeWithChromium;
  return NEED_NO_MODEL.includes(name) ? codeWithoutModel : code;
}

/** A function with a role and a log group of its own. */
export class Handler extends Construct {
  readonly name: FunctionName;
  readonly function: Lambda;

  constructor(scope: Construct, name: FunctionName, common: Common, timeout: Duration) {
    super(scope, name);
    this.name = name;
    const functionName = `${common.stackName}-${name}`;
    const memorySize = Math.min(MEMORY_MB[name], common.mostMemoryMb);
    const logGroup = new LogGroup(this, "Logs", {
      logGroupName: `/aws/lambda/${functionName}`,
      retention: RetentionDays.ONE_MONTH,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    const role = new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    logGroup.grantWrite(role);
    this.function = new Lambda(this, "Function", {
      functionName,
      code: codeOf(name, common),
      handler: `${name}.handler`,
      runtime: Runtime.NODEJS_24_X,
      // npm has Lambda's Chromium for x86 alone.
      architecture: name === "render" ? Architecture.X86_64 : Architecture.ARM_64,
      memorySize,
      timeout,
      role,
      initialPolicy: grantsOf(name, common.resources).map(PolicyStatement.fromJson),
      environment: { ...common.environment, VORTAL_CACHE_MB: String(Math.floor(memorySize / 3)) },
      logGroup,
      loggingFormat: LoggingFormat.JSON,
      // Each turn queues the next, and Lambda would cut that chain at 16. Page budgets and alarms bound it instead.
      recursiveLoop: timeout === TURN_TIMEOUT ? RecursiveLoop.ALLOW : RecursiveLoop.TERMINATE,
    });
    Validations.of(this.function).acknowledge({
      id: "AwsSolutions-L1",
      reason: "Node 24 is a supported runtime, and the newest that the tests run on.",
    });
    Validations.of(role).acknowledge({
      id: "AwsSolutions-IAM5",
      reason:
        "Objects, secrets and recipients are named at run time. Each wildcard is below one bucket, path or sender.",
    });
  }
}
