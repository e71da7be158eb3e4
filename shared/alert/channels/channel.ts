import type { Alert } from "../alert.ts";

/** How much one message carries. */
export interface Limits {
  /** The most alerts in a message. */
  batchSize: number;
  /** An alert in parts that each fit a message. It must always give the same ones, since a retry goes on from one. */
  split?(alert: Alert): Alert[];
  fits?(alerts: Alert[]): boolean;
}

export interface WebhookSecret {
  url: string;
  key?: string;
}

/** A kind of webhook. One more is a file like slack.ts, and a row in index.ts. */
export interface Channel extends Limits {
  /** The host at which a webhook is taken to be of this kind. */
  host?: string;
  needsKey?: boolean;
  /** The statuses after which the same post can never succeed. */
  finalStatuses: number[];
  /** One message, as JSON unless its headers say otherwise. */
  compose(alerts: Alert[], secret: WebhookSecret, now: number): { body: string; headers?: Record<string, string> };
}
