export const QUEUE_NAMES = ["crawl", "index", "check", "notify", "job"] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

/** A wake-up for a task. The table holds the truth, so a message may be lost, late or repeated. */
export interface Message {
  queue: QueueName;
  kind: string;
  id: string;
  /** When the task is due, in epoch milliseconds. */
  at: number;
  /** Names the entry of the due list that this message stands for. */
  ticket: string;
}

export interface Queue {
  /** Delivers each message at its time or later. Callers send nothing that is due over a minute ahead. */
  send(messages: Message[]): Promise<void>;
}
