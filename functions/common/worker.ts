import type { MiddyfiedHandler } from "@middy/core";
import type { SQSBatchItemFailure, SQSBatchResponse, SQSEvent, SQSRecord } from "aws-lambda";
import { dispatch } from "../../shared/jobs/dispatch.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import type { Message, QueueName } from "../../shared/ports/queue.ts";
import { reasonOf } from "../../shared/text/refusal.ts";
import { lambda } from "./lambda.ts";

/**
 * Only a message that cannot be served at all goes back to SQS, and so towards the dead-letter queue. An `early` one
 * is sent afresh with a delay. A `busy` one is dropped: the turn that holds the lease sends the next message when it
 * ends, and the tick does if it dies.
 */
async function serve(platform: Platform, { body, messageId }: SQSRecord): Promise<SQSBatchItemFailure[]> {
  const startedAt = platform.now();
  try {
    const message: Message = JSON.parse(body);
    const outcome = await dispatch(platform, message);
    if (outcome === "early") await platform.queue.send([message]);
    platform.log("info", "turn", { kind: message.kind, id: message.id, outcome, ms: platform.now() - startedAt });
    return [];
  } catch (error) {
    platform.log("error", `A message could not be served: ${reasonOf(error)}`, { body, stack: (error as Error).stack });
    return [{ itemIdentifier: messageId }];
  }
}

/** The function behind a queue. A batch's turns run side by side, so a batch takes as long as one turn. */
export function worker(queue: QueueName): MiddyfiedHandler<SQSEvent, SQSBatchResponse> {
  return lambda(queue, ({ platform, formatChecked }) => async ({ Records }: SQSEvent) => {
    await formatChecked();
    return { batchItemFailures: (await Promise.all(Records.map((record) => serve(platform, record)))).flat() };
  });
}
