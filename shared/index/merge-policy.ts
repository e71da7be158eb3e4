import type { SegmentInfo } from "./manifest.ts";
import { MAX_SEGMENT_DOCUMENTS } from "./postings.ts";

/** Each merge rewrites its postings, so a wide one means few rewrites and a narrow one few segments to search. */
const MERGE_WIDTH = 8;
const SMALLEST_TIER_BYTES = 64 * 1024;
/** What one Lambda run merges with ease. */
const MAX_MERGED_BYTES = 96 * 1024 * 1024;

const liveBytes = ({ bytes, live, documents }: SegmentInfo): number => (bytes * live) / documents;

const tierOf = (segment: SegmentInfo): number =>
  Math.floor(Math.log(Math.max(liveBytes(segment) / SMALLEST_TIER_BYTES, 1)) / Math.log(MERGE_WIDTH));

/** The segments to merge next, if any: a full tier of like size, or one that is mostly deleted. */
export function chooseMerge(segments: SegmentInfo[]): SegmentInfo[] | undefined {
  const growing = segments
    .filter((segment) => segment.live <= MAX_SEGMENT_DOCUMENTS / 2 && liveBytes(segment) <= MAX_MERGED_BYTES / 2)
    .sort((a, b) => liveBytes(a) - liveBytes(b));
  for (const tier of new Set(growing.map(tierOf))) {
    const chosen: SegmentInfo[] = [];
    let [documents, bytes] = [0, 0];
    for (const segment of growing.filter((candidate) => tierOf(candidate) === tier)) {
      documents += segment.live;
      bytes += liveBytes(segment);
      if (documents > MAX_SEGMENT_DOCUMENTS || bytes > MAX_MERGED_BYTES) return chosen;
      if (chosen.push(segment) === MERGE_WIDTH) return chosen;
    }
  }
  const hollow = segments.find(({ live, documents }) => live < documents / 2);
  return hollow && [hollow];
}
