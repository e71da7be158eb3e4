import middy, { type MiddyfiedHandler } from "@middy/core";
import { DEPLOYMENT_VARIABLE, type Deployment, type FunctionName } from "../../shared/adapters/aws/deployment.ts";
import { awsPlatform, once } from "../../shared/adapters/aws/platform.ts";
import { Telemetry } from "../../shared/adapters/aws/telemetry.ts";
import { awaitUpgrade, isCurrent, upgradeStore } from "../../shared/jobs/format.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { reasonOf } from "../../shared/text/refusal.ts";

/** What lasts from one invocation of a function to the next. */
export interface Instance {
  deployment: Deployment;
  platform: Platform;
  telemetry: Telemetry;
  /** Nothing may be written before it resolves. Gives when the store was upgraded, if it had to be. */
  formatChecked(): Promise<number | undefined>;
}

/** Only the job function has the rights and the time to upgrade a store. The bounce function's records never change. */
async function checkFormat(platform: Platform, name: FunctionName): Promise<number | undefined> {
  if (name === "job") await upgradeStore(platform);
  else if (name === "bounce") await isCurrent(platform);
  else if (await awaitUpgrade(platform)) return platform.now();
  return undefined;
}

/** A middy handler whose log lines name their invocation, and whose failures are logged. */
export function lambda<Event, Result>(
  name: FunctionName,
  create: (instance: Instance) => (event: Event) => Promise<Result>,
): MiddyfiedHandler<Event, Result> {
  const deployment: Deployment = JSON.parse(process.env[DEPLOYMENT_VARIABLE]!);
  const telemetry = new Telemetry(deployment.name);
  const platform = awsPlatform(deployment, name, telemetry.log);
  const handle = create({ deployment, platform, telemetry, formatChecked: once(() => checkFormat(platform, name)) });
  // Middy's early time-out would leave the turn frozen, to go on in a later invocation. Lambda's own ends it.
  return middy<Event, Result>(handle, { timeoutEarlyInMillis: 0 })
    .before(({ context }) => {
      telemetry.requestId = context.awsRequestId;
    })
    .onError(({ error }) => {
      platform.log("error", `The ${name} function failed: ${reasonOf(error)}`, { stack: error?.stack });
    });
}
