import { ByteWriter } from "./bytes.ts";
import { readPlaces } from "./positions.ts";
import {
  addPosting,
  emptyPostings,
  MAX_COUNT,
  NO_POSTINGS,
  ONLY_ASIDE,
  type Postings,
  packed,
  placeIn,
} from "./postings.ts";

/** Scratch space. Nothing waits while it is in use. */
const both = emptyPostings();

function uniteTwo(a: Postings, b: Postings, segmentSize: number): Postings {
  if (a.size === 0 || b.size === 0) return a.size === 0 ? b : a;
  both.size = 0;
  for (let i = 0, j = 0; i < a.size || j < b.size; ) {
    const inA = j === b.size || (i < a.size && a.rows[i]! <= b.rows[j]!);
    const inB = i === a.size || (j < b.size && b.rows[j]! <= a.rows[i]!);
    if (!inB) addPosting(both, a.rows[i]!, a.counts[i]!, a.fields[i]!);
    else if (!inA) addPosting(both, b.rows[j]!, b.counts[j]!, b.fields[j]!);
    else {
      const [first, second] = [a.fields[i]!, b.fields[j]!];
      const where = first === second || b.counts[j] === 0 ? first : (first | second) & ~ONLY_ASIDE;
      addPosting(both, a.rows[i]!, Math.min(a.counts[i]! + b.counts[j]!, MAX_COUNT), where);
    }
    if (inA) i++;
    if (inB) j++;
  }
  return packed(both, segmentSize);
}

/** The postings of several terms in one segment, as if they were one. A count of 0 adds only its row. */
export function unitePostings(lists: Postings[], segmentSize: number): Postings {
  if (lists.length < 2) return lists[0] ?? NO_POSTINGS;
  const half = lists.length >> 1;
  const [a, b] = [lists.slice(0, half), lists.slice(half)];
  return uniteTwo(unitePostings(a, segmentSize), unitePostings(b, segmentSize), segmentSize);
}

/** The gaps between the places of `united`, which `unitePostings` made of the lists. */
export function uniteGaps(united: Postings, lists: { postings: Postings; gaps: Uint8Array }[]): Uint8Array {
  const starts = new Uint32Array(united.size + 1);
  const eachPosting = (visit: (place: number, count: number, list: number) => void): void =>
    lists.forEach(({ postings: { size, rows, counts } }, list) => {
      for (let at = 0, place = 0; at < size; at++) {
        place = placeIn(united, rows[at]!, place);
        visit(place, counts[at]!, list);
      }
    });
  eachPosting((place, count) => {
    starts[place + 1]! += count;
  });
  for (let place = 0; place < united.size; place++) starts[place + 1]! += starts[place]!;
  const places = new Int32Array(starts[united.size]!);
  const [ends, read] = [starts.slice(), lists.map(() => 0)];
  const shared = new Set<number>();
  eachPosting((place, count, list) => {
    if (ends[place]! > starts[place]!) shared.add(place);
    read[list] = readPlaces(lists[list]!.gaps, read[list]!, count, places, ends[place]);
    ends[place]! += count;
  });
  for (const place of shared) places.subarray(starts[place], starts[place + 1]).sort();
  const gaps = new ByteWriter();
  for (let place = 0; place < united.size; place++) {
    const start = starts[place]!;
    for (let at = start; at < start + united.counts[place]!; at++)
      gaps.varint(places[at]! - (at > start ? places[at - 1]! : 0));
  }
  return gaps.take();
}
