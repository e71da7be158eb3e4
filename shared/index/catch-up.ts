import type { Platform } from "../ports/platform.ts";
import { runNow } from "../work/run.ts";
import { backfillTask } from "./backfill.ts";
import { packBatch, saveBatch } from "./batch.ts";
import { endOfInbox, isCaughtUp, publish } from "./inbox.ts";
import { isBackfilling } from "./reader.ts";
import { indexTask } from "./task.ts";

/** Gives the index one turn, and tells whether what was published up to a time can now be found. */
export async function indexUpTo(platform: Platform, topicId: string, at: number): Promise<boolean> {
  await runNow(platform, indexTask, topicId);
  return isCaughtUp(platform, topicId, at);
}

/** Gives the backfill one turn, and tells whether every page now has its vector, or there is no model. */
export async function backfill(platform: Platform, topicId: string): Promise<boolean> {
  await runNow(platform, backfillTask, topicId);
  return !(await isBackfilling(platform, topicId));
}

/** Returns once all that was published before the call can be found. */
export async function finishIndexing(platform: Platform, topicId: string): Promise<void> {
  if (await isCaughtUp(platform, topicId)) return;
  const at = await endOfInbox(platform, topicId);
  // An empty batch ends the wait of those that were held for more.
  await publish(platform, topicId, { batch: await saveBatch(platform.blobs, topicId, packBatch([])), at });
  while (!(await indexUpTo(platform, topicId, at))) platform.process.stopping.throwIfAborted();
}
