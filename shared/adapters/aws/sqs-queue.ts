import { SendMessageBatchCommand, SQSClient } from "@aws-sdk/client-sqs";
import { type Message, QUEUE_NAMES, type Queue, type QueueName } from "../../ports/queue.ts";
import { SECOND } from "../../text/duration.ts";
import { inBatches } from "./batches.ts";
import type { ClientOptions } from "./client-options.ts";

const MESSAGES_A_BATCH = 10;
const LONGEST_DELAY_SECONDS = 900;

const delayOf = ({ at }: Message): number =>
  Math.min(Math.max(Math.ceil((at - Date.now()) / SECOND), 0), LONGEST_DELAY_SECONDS);

export function sqsQueue(urls: Record<QueueName, string>, options: ClientOptions): Queue {
  const client = new SQSClient({ ...options, useQueueUrlAsEndpoint: false });

  async function sendBatch(QueueUrl: string, batch: Message[]): Promise<Message[]> {
    const Entries = batch.map((message, i) => ({
      Id: String(i),
      MessageBody: JSON.stringify(message),
      DelaySeconds: delayOf(message),
    }));
    const { Failed = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
    const lasting = Failed.find(({ SenderFault }) => SenderFault);
    if (lasting) throw new Error(`SQS refused a message: ${lasting.Message ?? lasting.Code}`);
    return Failed.map(({ Id }) => batch[Number(Id)]!);
  }

  return {
    async send(messages) {
      await Promise.all(
        QUEUE_NAMES.map((name) => {
          const own = messages.filter(({ queue }) => queue === name);
          return inBatches(own, MESSAGES_A_BATCH, (batch) => sendBatch(urls[name], batch));
        }),
      );
    },
  };
}
