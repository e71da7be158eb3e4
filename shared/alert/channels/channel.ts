import type { Alert } from "../alert.ts";

/** How much one message carries. */
export interface Limits {
  /** The most alerts in a message. */
  batchSize: number;
  /** An alert that does not fit alone is sent in numbered parts. */
  fits?(alerts: Alert[]): boolean;
}

export interface WebhookSecret {
  url: string;
  key?: string;
}

/** One message, as JSON unless its headers say otherwise. */
export interface Post {
  /** Where it goes, if not to the webhook's own address. */
  url?: string;
  headers?: Record<string, string>;
  body: string;
}

/** A kind of webhook. One more is a file like slack.ts, and a row in index.ts. */
export interface Channel extends Limits {
  /** The hosts at which a webhook is taken to be of this kind. */
  hosts?: RegExp;
  needsKey?: boolean;
  /** Why an address cannot work. It must not repeat the address, which is a secret. */
  faultOf?(url: URL): string | undefined;
  /** The least time between two posts. */
  gapMs?: number;
  /** The statuses after which the same post can never succeed. */
  finalStatuses: number[];
  compose(alerts: Alert[], secret: WebhookSecret, now: number): Post;
  /** Picks from a refusal's JSON its cause, and the seconds for which the service wants to be left alone. */
  readRefusal?(answer: Record<string, unknown>): { cause?: unknown; waitSeconds?: unknown };
}
