import { rowOf, segmentOf } from "./document-number.ts";
import { ARRAY_BYTES, type Postings, placeIn } from "./postings.ts";

/**
 * Where a term stands in each document of its postings. They stay as stored, since they are most of an index and a
 * query reads those of a few dozen pages.
 */
export interface Positions {
  /** For each posting, the gaps between its places as varints. */
  gaps: Uint8Array;
  /** Where in `gaps` every `SKIP`th posting starts. */
  skips: Uint32Array;
}

/** A term in a whole index, with an item for each segment. */
export interface Occurrences {
  postings: Postings[];
  positions: Positions[];
}

const SKIP_BITS = 4;
const SKIP = 1 << SKIP_BITS;

export const NO_POSITIONS: Positions = { gaps: new Uint8Array(0), skips: new Uint32Array(0) };

/** Where `count` varints from `at` end. */
export function afterGaps(gaps: Uint8Array, at: number, count: number): number {
  let end = at;
  // Each takes a byte, and one more for each of its bytes that has the top bit.
  for (let least = at + count; end < least; end++) least += gaps[end]! >> 7;
  return end;
}

export function positionsOf(gaps: Uint8Array, { size, counts }: Postings): Positions {
  const skips = new Uint32Array(Math.ceil(size / SKIP));
  for (let skip = 1; skip < skips.length; skip++) {
    let count = 0;
    for (let posting = (skip - 1) * SKIP; posting < skip * SKIP; posting++) count += counts[posting]!;
    skips[skip] = afterGaps(gaps, skips[skip - 1]!, count);
  }
  return { gaps, skips };
}

export const bytesOfPositions = ({ gaps, skips }: Positions): number =>
  gaps.length && 2 * ARRAY_BYTES + gaps.length + skips.byteLength;

/** Writes `count` places from the gaps at `start` into `places` from `to` on, and returns where those gaps end. */
export function readPlaces(
  gaps: Uint8Array,
  start: number,
  count: number,
  places: Int32Array | number[],
  to = 0,
): number {
  let at = start;
  for (let i = to, place = 0; i < to + count; i++) {
    let byte = gaps[at++]!;
    place += byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = gaps[at++]!;
      place += (byte & 127) << shift;
    }
    places[i] = place;
  }
  return at;
}

/** In rising order. None if the document lacks the term. */
export function placesIn({ postings, positions }: Occurrences, document: number): number[] {
  const list = postings[segmentOf(document)]!;
  const posting = placeIn(list, rowOf(document));
  const places: number[] = [];
  if (posting < 0) return places;
  const { gaps, skips } = positions[segmentOf(document)]!;
  let before = 0;
  for (let at = posting & -SKIP; at < posting; at++) before += list.counts[at]!;
  readPlaces(gaps, afterGaps(gaps, skips[posting >> SKIP_BITS]!, before), list.counts[posting]!, places);
  return places;
}
