import type { Platform } from "../ports/platform.ts";
import { type Publication, readInbox } from "./inbox.ts";
import { MAX_SEGMENT_DOCUMENTS } from "./postings.ts";

/** Of text. Building takes several times this in memory. */
const MAX_BUILD_BYTES = 32 * 1024 * 1024;
const MAX_BUILD_BATCHES = 500;

export type Waiting = Publication & { sk: string };

const total = (group: Waiting[], measure: "bytes" | "documents"): number =>
  group.reduce((sum, { batch }) => sum + batch[measure], 0);

const fits = (group: Waiting[]): boolean =>
  group.length <= MAX_BUILD_BATCHES &&
  total(group, "documents") <= MAX_SEGMENT_DOCUMENTS &&
  total(group, "bytes") <= MAX_BUILD_BYTES;

/** Two builds that run side by side end soonest if they are of one size. */
function evenOut(first: Waiting[], second: Waiting[]): Waiting[][] {
  const longer = [first.at(-1)!, ...second];
  const isBetter = fits(longer) && total(longer, "bytes") < total(first, "bytes");
  return isBetter ? evenOut(first.slice(0, -1), longer) : [first, second];
}

/** The oldest batches in the inbox, as groups for up to two segments, and until when the rest wait for more. */
export async function nextBuilds(
  platform: Platform,
  topicId: string,
): Promise<{ groups: Waiting[][]; heldUntil?: number }> {
  let full: Waiting[] | undefined;
  let open: Waiting[] = [];
  for await (const waiting of readInbox(platform, topicId)) {
    if (open.length > 0 && !fits([...open, waiting])) {
      if (full) return { groups: [full, open] };
      [full, open] = [open, []];
    }
    open.push(waiting);
  }
  if (open.length === 0) return { groups: [] };
  const heldUntil = Math.min(...open.map((waiting) => waiting.heldUntil ?? 0));
  if (heldUntil > platform.now()) return { groups: full ? [full] : [], heldUntil };
  return { groups: full ? evenOut(full, open) : [open] };
}
