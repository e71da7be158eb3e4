import { mapConcurrently } from "../../work/concurrently.ts";
import type { Holding, StoredRecord } from "../lane/events.ts";
import { redirectChainOf } from "../lane/lane.ts";
import type { Chunk } from "../spill/chunk.ts";
import { READS_AT_ONCE } from "../spill/spill.ts";
import type { PendingBatch } from "./pending-batch.ts";

// To recall a record is to move it from its chunk into memory, where it stays until the next checkpoint. None is made
// while a visit is under way, so what a visit has recalled, or found to be in no chunk, holds until it ends.

/** Recalls the records of a chunk that are `wanted`, or else all. */
export async function recallFrom(
  pending: PendingBatch,
  chunk: Chunk,
  wanted?: (record: StoredRecord) => boolean,
): Promise<void> {
  const { lane } = pending;
  // Another visit may have recalled some meanwhile.
  const records = (await lane.read(chunk, wanted)).filter(({ url }) => !lane.urls.has(url));
  if (!wanted) pending.record({ kind: "recalled", chunk: chunk.id, records, isDrained: true });
  else if (records.length > 0) pending.record({ kind: "recalled", chunk: chunk.id, records });
}

/** Afterwards, each of the lane's own URLs among these is in memory or has never been found. */
export async function recallUrls(pending: PendingBatch, urls: string[]): Promise<void> {
  const places = await pending.lane.locate(urls);
  await mapConcurrently([...new Set(places.values())], READS_AT_ONCE, (chunk) =>
    recallFrom(pending, chunk, ({ url }) => places.has(url)),
  );
}

/** The same, and for all that their redirects lead through. */
export async function recallChains(pending: PendingBatch, urls: string[]): Promise<void> {
  const asked = new Set<string>();
  for (let ends = urls; ends.length > 0; ) {
    await recallUrls(pending, ends);
    for (const url of ends) asked.add(url);
    ends = ends.flatMap((url) => redirectChainOf(pending.lane, url)).filter((url) => !asked.has(url));
  }
}

/** Afterwards, `census.holders` is right about this text or document id. */
export async function recallHolder(pending: PendingBatch, holding: Holding, key: string): Promise<void> {
  const { census, spill } = pending.lane;
  const chunk = census.holders[holding].has(key) ? undefined : await spill.locateHolder(holding, key);
  if (chunk)
    await recallFrom(pending, chunk, ({ holds, visit }) => !!holds?.includes(holding) && visit!.page![holding] === key);
}
