import type { Client } from "../../../shared/api/node-client.ts";
import type { Config } from "../../../shared/ports/platform.ts";
import { newId } from "../../../shared/ports/records.ts";
import { MINUTE } from "../../../shared/text/duration.ts";
import { type Aws, startAws } from "../../support/aws.ts";
import { consumeQueues, gatewayClient, invoke } from "../../support/aws-functions.ts";
import { Meter } from "./meter.ts";

export interface Deployed {
  aws: Aws;
  api: Client;
  meter: Meter;
  tick(): Promise<void>;
}

/** What Lambda itself logs about an invocation, roughly. */
const PLATFORM_LOG_BYTES = 700;

/** Runs `work` against the functions in this process, fed by their queues and the tick, with every request counted. */
export async function withFunctions<T>(
  config: Partial<Config>,
  work: (deployed: Deployed) => Promise<T>,
  tickMs = MINUTE,
) {
  const aws = await startAws(config);
  const meter = new Meter(aws);
  const instance = newId();
  const { write } = process.stdout;
  process.stdout.write = (text: string, ...rest) => {
    if (!text.startsWith("{")) return write.call(process.stdout, text, ...rest);
    if (text.includes('"level":"ERROR"')) console.error(text);
    meter.usage.logBytes += text.length;
    return true;
  };
  const invoked = (sqsRequests: number) => {
    meter.usage.invocations++;
    meter.usage.logBytes += PLATFORM_LOG_BYTES;
    meter.usage.sqsRequests += sqsRequests;
  };
  const tick = () => invoke("tick", {}, instance).then(() => invoked(0));
  // One request receives a batch, and one deletes it.
  const stopConsuming = consumeQueues(aws, instance, () => invoked(2));
  const ticking = setInterval(tick, tickMs);
  try {
    return await work({ aws, meter, tick, api: gatewayClient(instance) });
  } finally {
    clearInterval(ticking);
    await stopConsuming();
    process.stdout.write = write;
    await aws.stop();
  }
}
