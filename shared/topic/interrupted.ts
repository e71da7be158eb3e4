import { isAbandoned } from "../index/inbox.ts";
import { BACKFILL } from "../index/manifest.ts";
import { isBehind } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { wake } from "../work/due.ts";
import { listTopics } from "./store.ts";

/**
 * Indexes what a stopped or killed command had stored, and goes on with the vectors that pages lack. A store that only
 * commands open has no tick to do it.
 */
export async function finishInterrupted(platform: Platform): Promise<void> {
  for (const { id } of await listTopics(platform)) {
    if (await isAbandoned(platform, id)) await (await import("../index/catch-up.ts")).finishIndexing(platform, id);
    if (await isBehind(platform, id)) await wake(platform, BACKFILL, id);
  }
}
