import { ByteWriter } from "./bytes.ts";
import { afterGaps, readPlaces } from "./positions.ts";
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

function uniteTwo(a: Postings, b: Postings): Postings {
  if (a.size === 0 || b.size === 0) return a.size === 0 ? b : a;
  both.size = 0;
  for (let i = 0, j = 0; i < a.size || j < b.size; ) {
    const inA = j === b.size || (i < a.size && a.rows[i]! <= b.rows[j]!);
    const inB = i === a.size || (j < b.size && b.rows[j]! <= a.rows[i]!);
    if (!inB) addPosting(both, a.rows[i]!, a.counts[i]!, a.fields[i]!);
    else if (!inA) addPosting(both, b.rows[j]!, b.counts[j]!, b.fields[j]!);
    else {
      const [first, second] = [a.fields[i]!, b.fields[j]!];
      const where = first === second ? first : (first | second) & ~ONLY_ASIDE;
      addPosting(both, a.rows[i]!, Math.min(a.counts[i]! + b.counts[j]!, MAX_COUNT), where);
    }
    if (inA) i++;
    if (inB) j++;
  }
  return packed(both);
}

/** The postings of several terms in one segment, as if they were one. */
export function unitePostings(lists: Postings[]): Postings {
  if (lists.length < 2) return lists[0] ?? NO_POSTINGS;
  const half = lists.length >> 1;
  const [a, b] = [lists.slice(0, half), lists.slice(half)];
  return uniteTwo(unitePostings(a), unitePostings(b));
}

/** The gaps between the places of `united`, which `unitePostings` made of the lists. */
export function uniteGaps(united: Postings, lists: { postings: Postings; gaps: Uint8Array }[]): Uint8Array {
  // For each posting, the only list that has it and where its gaps are there, or else its places in all lists.
  const only = new Int32Array(3 * united.size);
  const shared = new Map<number, number[]>();
  lists.forEach(({ postings: { size, rows, counts }, gaps }, list) => {
    for (let at = 0, place = 0, start = 0; at < size; at++) {
      place = placeIn(united, rows[at]!, place);
      if (counts[at] === united.counts[place]) {
        only[3 * place] = list;
        only[3 * place + 1] = start;
        only[3 * place + 2] = start = afterGaps(gaps, start, counts[at]!);
        continue;
      }
      const places = shared.get(place) ?? [];
      start = readPlaces(gaps, start, counts[at]!, places, places.length);
      shared.set(place, places);
    }
  });
  const all = new ByteWriter();
  for (let place = 0; place < united.size; place++) {
    if (only[3 * place + 2]! > 0) {
      all.append(lists[only[3 * place]!]!.gaps, only[3 * place + 1], only[3 * place + 2]);
      continue;
    }
    const places = shared.get(place)!.sort((a, b) => a - b);
    for (let at = 0; at < united.counts[place]!; at++) all.varint(places[at]! - (at > 0 ? places[at - 1]! : 0));
  }
  return all.take();
}
