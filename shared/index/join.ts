import { ByteReader } from "./bytes.ts";
import { DELETED } from "./columns.ts";
import { addPosting, copyPostings, countBelow, emptyPostings, type Postings, readPostings } from "./postings.ts";
import type { TermBlock } from "./term-block.ts";

/** A snapshot numbers a document by its segment, then its row. */
export const ROW_BITS = 16;
export const rowOf = (document: number): number => document & 0xffff;

/** Where a term stands in each of its documents: those of posting `i` are from `starts[i]` up to `starts[i + 1]`. */
export interface Positions {
  starts: Uint32Array;
  places: Uint32Array;
  /** For each posting, a bit for each of its places modulo 32, which rules most phrases out in one step. */
  masks: Int32Array;
}

/** A term's list in one segment. */
export interface Entry {
  segment: number;
  block: TermBlock;
  entry: number;
  positions: Uint8Array | undefined;
  /** Only if the segment has deleted documents. */
  staticRank: Uint8Array | undefined;
}

/** What was worked out for an earlier edition, and how many segments at its start are the same now. */
export interface Earlier<T> {
  value: T;
  segments: number;
}

/** How many postings are in the segments that are the same as before. */
export const countKept = (postings: Postings, earlier: Earlier<unknown> | undefined): number =>
  earlier ? countBelow(postings, earlier.segments << ROW_BITS) : 0;

/** A term's postings in live documents. `entries` are those of the segments that `earlier` does not answer for. */
export function joinPostings(entries: Entry[], earlier?: Earlier<Postings>): Postings {
  const kept = earlier ? countKept(earlier.value, earlier) : 0;
  const postings = emptyPostings(entries.reduce((sum, { block, entry }) => sum + block.size(entry), kept));
  if (earlier) copyPostings(earlier.value, kept, postings);
  const { documents, counts, fields } = postings;
  for (const { segment, block, entry, staticRank } of entries) {
    const start = postings.size;
    readPostings(block.postings(entry), postings, segment << ROW_BITS);
    if (!staticRank) continue;
    const end = postings.size;
    postings.size = start;
    for (let at = start; at < end; at++) {
      if (staticRank[rowOf(documents[at]!)] !== DELETED) addPosting(postings, documents[at]!, counts[at]!, fields[at]!);
    }
  }
  return postings;
}

export function emptyPositions({ size, counts }: Postings): Positions {
  let occurrences = 0;
  for (let at = 0; at < size; at++) occurrences += counts[at]!;
  const buffer = new ArrayBuffer(4 * (2 * size + 1 + occurrences));
  return {
    masks: new Int32Array(buffer, 0, size),
    starts: new Uint32Array(buffer, 4 * size, size + 1),
    places: new Uint32Array(buffer, 4 * (2 * size + 1)),
  };
}

/** Reads the places of one posting, after those of the posting before it. */
function readPlaces(gaps: ByteReader, count: number, { starts, places, masks }: Positions, posting: number): void {
  const end = starts[posting]! + count;
  let mask = 0;
  for (let at = starts[posting]!, place = 0; at < end; at++) {
    place += gaps.varint();
    places[at] = place;
    mask |= 1 << place;
  }
  masks[posting] = mask;
  starts[posting + 1] = end;
}

/** In step with `postings`, which `joinPostings` gave. */
export function joinPositions(entries: Entry[], postings: Postings, earlier?: Earlier<Positions>): Positions {
  const positions = emptyPositions(postings);
  let posting = countKept(postings, earlier);
  if (earlier) {
    const { starts, places, masks } = earlier.value;
    positions.masks.set(masks.subarray(0, posting));
    positions.starts.set(starts.subarray(0, posting + 1));
    positions.places.set(places.subarray(0, starts[posting]));
  }
  for (const each of entries) {
    const { block, entry, staticRank } = each;
    const gaps = new ByteReader(each.positions!);
    gaps.at = block.positionsStart(entry);
    // Deleted documents have places too, which must be stepped over.
    const { documents, counts } = staticRank ? joinPostings([{ ...each, staticRank: undefined }]) : postings;
    for (let at = staticRank ? 0 : posting, end = at + block.size(entry); at < end; at++) {
      if (staticRank?.[rowOf(documents[at]!)] !== DELETED) readPlaces(gaps, counts[at]!, positions, posting++);
      else for (let left = counts[at]!; left > 0; left--) gaps.varint();
    }
  }
  return positions;
}
