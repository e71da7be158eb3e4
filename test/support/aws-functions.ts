import { readFileSync } from "node:fs";
import { BATCH_SIZE } from "../../infra/sizes.ts";
import type { FunctionName } from "../../shared/adapters/aws/deployment.ts";
import { Client } from "../../shared/api/node-client.ts";
import { QUEUE_NAMES, type QueueName } from "../../shared/ports/queue.ts";
import type { Aws } from "./aws.ts";
import { FIRST_TOKEN } from "./aws-stand-ins.ts";

export const sampleEvent = (name: FunctionName) => JSON.parse(readFileSync(`events/${name}.json`, "utf8"));

/** Calls a function in this process. `instance` names a fresh copy of its module: a cold start. */
export async function invoke(name: FunctionName, event: unknown, instance = "first") {
  const module = new URL(`../../functions/${name}.ts?${instance}`, import.meta.url);
  return (await import(/* @vite-ignore */ module.href)).handler(event, { awsRequestId: "request" });
}

/** Reaches the API's function as API Gateway does. */
export const gatewayClient = (instance?: string) =>
  new Client(async (target, { method, body }) => {
    const { pathname: path, searchParams } = new URL(target, "https://gateway");
    const event = {
      ...sampleEvent("api"),
      path,
      httpMethod: method,
      multiValueHeaders: { authorization: [`Bearer ${FIRST_TOKEN}`] },
      multiValueQueryStringParameters: Object.fromEntries([...searchParams].map(([name, value]) => [name, [value]])),
      body: body && Buffer.from(body as Uint8Array).toString("base64"),
      isBase64Encoded: true,
    };
    const reply = await invoke("api", event, instance);
    return new Response(Buffer.from(reply.body, reply.isBase64Encoded ? "base64" : "utf8"), {
      status: reply.statusCode,
    });
  }, 500);

/** Feeds each queue to two copies of its function, as the stack's event sources do. Returns how to stop. */
export function consumeQueues(aws: Aws, instance = "", invoked = () => {}) {
  let stopped = false;
  async function poll(queue: QueueName, copy: number) {
    while (!stopped) {
      const Records = await aws.receive(queue, BATCH_SIZE[queue], 1);
      if (Records.length === 0) continue;
      const { batchItemFailures } = await invoke(queue, { Records }, `${instance}${copy}`);
      if (batchItemFailures.length > 0) throw new Error(`The ${queue} function failed on ${JSON.stringify(Records)}`);
      invoked();
    }
  }
  const polling = Promise.all(QUEUE_NAMES.flatMap((queue) => [poll(queue, 1), poll(queue, 2)]));
  return async () => {
    stopped = true;
    await polling;
  };
}
