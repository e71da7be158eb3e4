import type { Platform } from "../ports/platform.ts";
import { decode, scanItems, sortable, writeRecord } from "../ports/records.ts";
import { wake } from "../work/due.ts";
import type { Batch } from "./batch.ts";
import { inboxPartition } from "./keys.ts";
import { INDEX } from "./manifest.ts";

/** A committed batch. Batches are applied in order of `at`, so a source must not let its own run backwards. */
export interface Publication {
  batch: Batch;
  at: number;
  /** For a source that may publish a batch again after it was applied, as an outbox does. */
  from?: { source: string; sequence: number };
  /** More batches follow, so until this time it is applied only as part of a full segment. */
  heldUntil?: number;
  /** The process that published it. */
  by?: string;
}

/** Hands a batch to the index task, which runs by `indexBy`. Safe to repeat. */
export async function publish(
  platform: Platform,
  topicId: string,
  publication: Publication,
  indexBy?: number,
): Promise<void> {
  const sk = `${sortable(publication.at)}/${sortable(publication.from?.sequence ?? 0)}/${publication.batch.blob}`;
  await writeRecord(platform.table, { pk: inboxPartition(topicId), sk }, { ...publication, by: platform.process.id });
  await wake(platform, INDEX, topicId, indexBy);
}

export async function* readInbox(platform: Platform, topicId: string): AsyncGenerator<Publication & { sk: string }> {
  for await (const { sk, value } of scanItems(platform.table, inboxPartition(topicId))) {
    yield { ...decode<Publication>(value), sk };
  }
}

/** A time for a batch that must be applied after all that are waiting, whatever the clocks of their writers said. */
export async function endOfInbox(platform: Platform, topicId: string): Promise<number> {
  const [last] = (await platform.table.query(inboxPartition(topicId), { limit: 1, descending: true })).items;
  return Math.max(platform.now(), last ? decode<Publication>(last.value).at + 1 : 0);
}

/** Whether a batch waits whose process has ended, so that nothing may be left to have it indexed. */
export async function isAbandoned(platform: Platform, topicId: string): Promise<boolean> {
  const [first] = (await platform.table.query(inboxPartition(topicId), { limit: 1 })).items;
  const by = first && decode<Publication>(first.value).by;
  return by !== undefined && platform.process.hasEnded(by);
}

/** True once everything published so far, or up to a time, can be found. */
export async function isCaughtUp(platform: Platform, topicId: string, upTo?: number): Promise<boolean> {
  const before = upTo === undefined ? undefined : sortable(upTo + 1);
  return (await platform.table.query(inboxPartition(topicId), { limit: 1, before })).items.length === 0;
}
