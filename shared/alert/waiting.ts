import type { Platform } from "../ports/platform.ts";
import { entryOf, listRecords, readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import type { TaskKind } from "../work/task.ts";
import { type Delivery, markDeliveries } from "./store.ts";

/** One task for each recipient, so that a dead webhook holds up no mail. Its id is the recipient. */
export const DELIVERY: TaskKind = { kind: "alert.deliver", queue: "notify" };

/** The state of a recipient's task while sends to it fail. */
export interface Trouble {
  reason: string;
  failures: number;
  triedAt: number;
  retryAt: number;
}

/** An alert in a recipient's queue. */
export interface Waiting {
  ref: string;
  since: number;
  /** The recipient refused this very message, so it is retried apart from the others. */
  rejected?: boolean;
  /** When the recipient first refused it, as against not answering. */
  refusedAt?: number;
}

const HURRY: Key = { pk: "alert/settings", sk: "hurry" };

const queueOf = (recipient: string): string => `alert/waiting/${recipient}`;

export const listWaiting = ({ table }: Platform, recipient: string): Promise<Waiting[]> =>
  listRecords(table, queueOf(recipient));

export const putWaiting = ({ table }: Platform, recipient: string, entries: Waiting[]): Promise<void> =>
  table.put(entries.map((entry) => entryOf({ pk: queueOf(recipient), sk: entry.ref }, entry)));

export const dropWaiting = ({ table }: Platform, recipient: string, refs: string[]): Promise<void> =>
  table.delete(refs.map((sk) => ({ pk: queueOf(recipient), sk })));

/** Records how the wait of these alerts ended, and takes them out of the queue. */
export async function endWaiting(platform: Platform, refs: string[], delivery: Delivery): Promise<void> {
  await markDeliveries(platform, refs, "waiting", delivery);
  await dropWaiting(platform, delivery.to, refs);
}

/** Stops trying to reach a recipient with what waits now. Returns how many alerts that was. */
export async function giveUp(platform: Platform, to: string, error: string): Promise<number> {
  const refs = (await listWaiting(platform, to)).map(({ ref }) => ref);
  await endWaiting(platform, refs, { to, status: "failed", at: platform.now(), error });
  return refs.length;
}

/** Ends every pause that has begun by now, whether to gather more alerts or before a retry. */
export const hurry = (platform: Platform): Promise<void> => writeRecord(platform.table, HURRY, platform.now());

export const hurriedAt = async ({ table }: Platform): Promise<number> => (await readRecord<number>(table, HURRY)) ?? 0;

/** Alerts that come less than this far apart travel together. */
export const quietMs = ({ config }: Platform): number => 2 * config.gatherMs;
