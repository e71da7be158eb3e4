import type { Platform } from "../ports/platform.ts";
import { type Publication, readInbox } from "./inbox.ts";
import { MAX_SEGMENT_DOCUMENTS } from "./postings.ts";

/** Of text. Building takes several times this in memory. */
const MAX_BUILD_BYTES = 32 * 1024 * 1024;
const MAX_BUILD_BATCHES = 500;
/** When more is waiting than one segment holds. */
const BUILDS_AT_ONCE = 2;

export type Waiting = Publication & { sk: string };

/** The oldest batches in the inbox, in groups that each fit one segment, and until when the rest wait for more. */
export async function nextBuilds(
  platform: Platform,
  topicId: string,
): Promise<{ groups: Waiting[][]; heldUntil?: number }> {
  const groups: Waiting[][] = [];
  let open: Waiting[] = [];
  let [documents, bytes] = [0, 0];
  for await (const waiting of readInbox(platform, topicId)) {
    const { batch } = waiting;
    const fits = documents + batch.documents <= MAX_SEGMENT_DOCUMENTS && bytes + batch.bytes <= MAX_BUILD_BYTES;
    if (open.length === MAX_BUILD_BATCHES || (open.length > 0 && !fits)) {
      if (groups.push(open) === BUILDS_AT_ONCE) return { groups };
      [open, documents, bytes] = [[], 0, 0];
    }
    open.push(waiting);
    documents += batch.documents;
    bytes += batch.bytes;
  }
  if (open.length === 0) return { groups };
  const heldUntil = Math.min(...open.map((waiting) => waiting.heldUntil ?? 0));
  return heldUntil > platform.now() ? { groups, heldUntil } : { groups: [...groups, open] };
}
