import type { Platform } from "../ports/platform.ts";
import { HOUR } from "../text/duration.ts";
import { readInbox } from "./inbox.ts";
import { indexFolder } from "./keys.ts";
import { blobsOf } from "./manifest.ts";
import { readManifest } from "./reader.ts";
import { SegmentReader } from "./segment-reader.ts";
import { deleteIndexBlob } from "./segment-store.ts";

/** Longer than any turn takes from writing a blob to committing it. */
const ORPHAN_AGE_MS = HOUR;

/**
 * Deletes the blobs of an index that nothing refers to: those of turns that died, and batches whose documents have
 * all been replaced. `keep` names the batches that are still in an outbox, and must be read before this call.
 */
export async function sweepIndex(platform: Platform, topicId: string, keep: Iterable<string>): Promise<void> {
  // A batch goes from an outbox to the inbox to a segment. Looking in that order cannot miss one on the move.
  const used = new Set(keep);
  for await (const { batch } of readInbox(platform, topicId)) used.add(batch.blob);
  const { segments, retired } = await readManifest(platform, topicId);
  for (const blob of [...blobsOf(segments), ...retired.map(({ blob }) => blob)]) used.add(blob);
  for (const info of segments) for (const blob of (await SegmentReader.open(platform, info)).batchBlobs) used.add(blob);
  const orphans: string[] = [];
  for await (const { key, writtenAt } of platform.blobs.list(indexFolder(topicId))) {
    if (!used.has(key) && writtenAt + ORPHAN_AGE_MS < platform.now()) orphans.push(key);
  }
  for (const blob of orphans) await deleteIndexBlob(platform, blob);
}
