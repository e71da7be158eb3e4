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
}

/** Hands a batch to the index task, which runs by `indexBy`. Safe to repeat. */
export async function publish(
  platform: Platform,
  topicId: string,
  publication: Publication,
  indexBy?: number,
): Promise<void> {
  const sk = `${sortable(publication.at)}/${sortable(publication.from?.sequence ?? 0)}/${publication.batch.blob}`;
  await writeRecord(platform.table, { pk: inboxPartition(topicId), sk }, publication);
  await wake(platform, INDEX, topicId, indexBy);
}

export async function* readInbox(platform: Platform, topicId: string): AsyncGenerator<Publication & { sk: string }> {
  for await (const { sk, value } of scanItems(platform.table, inboxPartition(topicId))) {
    yield { ...decode<Publication>(value), sk };
  }
}

/** True once everything published so far can be found. */
export async function isCaughtUp(platform: Platform, topicId: string): Promise<boolean> {
  return (await platform.table.query(inboxPartition(topicId), { limit: 1 })).items.length === 0;
}
