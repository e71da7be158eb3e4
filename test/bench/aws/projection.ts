import type { SegmentInfo } from "../../../shared/index/manifest.ts";
import { chooseMerge } from "../../../shared/index/merge-policy.ts";
import { PUT_IN_WRITE_UNITS } from "./prices.ts";

export interface SegmentSize {
  documents: number;
  bytes: number;
  blockUnits: number;
}

/** A segment costs as much a page as the largest measured one that is no larger. Real ones cost less as they grow. */
function sizeOf(documents: number, measured: SegmentSize[]): SegmentSize {
  const bySize = measured.toSorted((a, b) => a.documents - b.documents);
  const like = bySize.findLast((size) => size.documents <= documents) ?? bySize[0];
  const share = documents / like.documents;
  return { documents, bytes: like.bytes * share, blockUnits: like.blockUnits * share };
}

/** Plays the index's own merge policy up to `pages`. Gives, for each page, the segments' writes, deletes and PUTs. */
export function projectSegments(pages: number, pagesASegment: number, measured: SegmentSize[]) {
  const total = { writeUnits: 0, s3Puts: 0 };
  function write(documents: number) {
    const size = sizeOf(documents, measured);
    total.writeUnits += size.blockUnits;
    total.s3Puts++;
    return { ...size, live: documents } as SegmentInfo & SegmentSize;
  }
  let live: ReturnType<typeof write>[] = [];
  for (let indexed = 0; indexed < pages; indexed += pagesASegment) {
    live.push(write(pagesASegment));
    for (let chosen = chooseMerge(live) as typeof live; chosen; chosen = chooseMerge(live) as typeof live) {
      for (const { blockUnits } of chosen) total.writeUnits += blockUnits;
      live = [
        ...live.filter((segment) => !chosen.includes(segment)),
        write(chosen.reduce((sum, { documents }) => sum + documents, 0)),
      ];
    }
  }
  return (total.writeUnits + total.s3Puts * PUT_IN_WRITE_UNITS) / pages;
}
