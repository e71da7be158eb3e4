import { intersect } from "../../index/intersect.ts";
import { type Positions, rowOf } from "../../index/join.ts";
import {
  addPosting,
  emptyPostings,
  fieldsOf,
  headingCount,
  MAX_COUNT,
  ONLY_ASIDE,
  type Postings,
  placeIn,
  titleCount,
} from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";

/** Where the phrase may still start in the document at hand. */
const candidates = new Int32Array(MAX_COUNT);

/** Keeps the candidates at which the term stands `offset` words on, and returns how many they are. */
function narrow(count: number, { starts, places }: Positions, posting: number, offset: number): number {
  let kept = 0;
  for (let i = 0, at = starts[posting]!, end = starts[posting + 1]!; i < count && at < end; ) {
    const start = places[at]! - offset;
    const candidate = candidates[i]!;
    if (start === candidate) candidates[kept++] = start;
    if (start <= candidate) at++;
    if (start >= candidate) i++;
  }
  return kept;
}

/** The places, modulo 32, at which a phrase may start if a word with this mask stands `offset` words into it. */
const startsOf = (mask: number, offset: number): number => (mask >>> offset) | (mask << -offset);

/**
 * Keeps the pairs of postings whose masks allow the phrase, and returns where they end. With no branch to guess at, the
 * processor fetches many masks at once.
 */
function sift(pairs: Int32Array, positions: Positions[], first: number, second: number): number {
  const [left, right] = [positions[first]!.masks, positions[second]!.masks];
  let end = 0;
  for (let pair = 0; pair < pairs.length; pair += 2) {
    const possible = startsOf(left[pairs[pair]!]!, first) & startsOf(right[pairs[pair + 1]!]!, second);
    pairs[end] = pairs[pair]!;
    pairs[end + 1] = pairs[pair + 1]!;
    end += 2 * ((possible | -possible) >>> 31);
  }
  return end;
}

/** Scratch space for what is found, so that a rare phrase of common words allocates little. */
let found = emptyPostings(0);

/** The postings of terms that stand in a row, as if they were one term. */
export function phrasePostings(index: Snapshot, lists: Postings[], positions: Positions[]): Postings {
  const [first, ...others] = lists.map((_, offset) => offset).sort((a, b) => lists[a]!.size - lists[b]!.size) as [
    number,
    number,
    ...number[],
  ];
  const second = others[0];
  const { size, documents } = lists[first]!;
  const { starts, places, masks } = positions[first]!;
  const nextMasks = positions[second]!.masks;
  const cursors = lists.map(() => 0);
  if (found.documents.length < size) found = emptyPostings(2 * size);
  found.size = 0;
  const pairs = intersect(lists[first]!, lists[second]!);
  const end = sift(pairs, positions, first, second);
  for (let pair = 0; pair < end; pair += 2) {
    const posting = pairs[pair]!;
    const inNext = pairs[pair + 1]!;
    let possible = startsOf(masks[posting]!, first) & startsOf(nextMasks[inNext]!, second);
    const document = documents[posting]!;
    for (let i = 1; i < others.length && possible !== 0; i++) {
      const offset = others[i]!;
      const place = placeIn(lists[offset]!, document, cursors[offset]);
      cursors[offset] = place;
      possible &= place < 0 ? 0 : startsOf(positions[offset]!.masks[place]!, offset);
    }
    if (possible === 0) continue;
    cursors[first] = posting;
    cursors[second] = inNext;
    let count = 0;
    for (let at = starts[posting]!; at < starts[posting + 1]!; at++) candidates[count++] = places[at]! - first;
    for (let i = 0; i < others.length; i++) {
      const offset = others[i]!;
      count = narrow(count, positions[offset]!, cursors[offset]!, offset);
    }
    if (count > 0) addPosting(found, document, count, phraseFields(index, document, count, lists, cursors));
  }
  return {
    size: found.size,
    documents: found.documents.slice(0, found.size),
    counts: found.counts.slice(0, found.size),
    fields: found.fields.slice(0, found.size),
    bitmap: undefined,
  };
}

/** Positions tell the title from the rest. Headings have none, so a phrase is in them as often as all its words are. */
function phraseFields(index: Snapshot, document: number, count: number, lists: Postings[], cursors: number[]): number {
  let inHeadings = count;
  let mayBeInTitle = true;
  for (let i = 0; i < lists.length; i++) {
    const fields = lists[i]!.fields[cursors[i]!]!;
    if (fields === ONLY_ASIDE) return ONLY_ASIDE;
    inHeadings = Math.min(inHeadings, headingCount(fields));
    mayBeInTitle &&= titleCount(fields) > 0;
  }
  const inTitle = mayBeInTitle && candidates[0]! < index.columnsOf(document).titleLength[rowOf(document)]!;
  return fieldsOf(inTitle ? 1 : 0, inHeadings);
}
