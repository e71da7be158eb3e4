import type { Columns } from "../../index/columns.ts";
import { intersect } from "../../index/intersect.ts";
import { type Positions, readPlaces } from "../../index/positions.ts";
import {
  ARRAY_BYTES,
  addPosting,
  bytesOfPostings,
  emptyPostings,
  fieldsOf,
  headingCount,
  MAX_COUNT,
  NO_POSTINGS,
  ONLY_ASIDE,
  type Postings,
  packed,
  placeIn,
} from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Phrase } from "../query/query.ts";
import { occurrencesOf } from "./terms.ts";

/** A term in one segment, ready for phrases. */
interface Masked {
  postings: Postings;
  gaps: Uint8Array;
  /**
   * Two numbers for each posting. One has a bit for each of its places modulo 32, which rules most phrases out in one
   * step. The other is where its gaps start.
   */
  masks: Int32Array;
}

// Scratch space. Nothing waits while it is in use.
/** Where the phrase may still start in the document at hand. */
const candidates = new Int32Array(MAX_COUNT);
const places = new Int32Array(MAX_COUNT);
const found = emptyPostings();

function masked(postings: Postings, { gaps }: Positions): Masked {
  const masks = new Int32Array(2 * postings.size);
  for (let posting = 0, start = 0; posting < postings.size; posting++) {
    const count = postings.counts[posting]!;
    masks[2 * posting + 1] = start;
    start = readPlaces(gaps, start, count, places);
    for (let at = 0; at < count; at++) masks[2 * posting]! |= 1 << places[at]!;
  }
  return { postings, gaps, masks };
}

const bytesOfMasked = ({ postings, gaps, masks }: Masked): number =>
  postings.size && bytesOfPostings(postings) + 2 * ARRAY_BYTES + gaps.length + masks.byteLength;

export function maskedTerm(index: Snapshot, term: string): Promise<Masked[]> {
  const work = async (earlier: (Masked | undefined)[]): Promise<Masked[]> => {
    const { postings, positions } = await occurrencesOf(index, term);
    return postings.map((each, segment) => earlier[segment] ?? masked(each, positions[segment]!));
  };
  return index.derivedFrom(`masks ${term}`, work, bytesOfMasked);
}

function placesOf({ postings, gaps, masks }: Masked, posting: number, into: Int32Array): number {
  const count = postings.counts[posting]!;
  readPlaces(gaps, masks[2 * posting + 1]!, count, into);
  return count;
}

/** Keeps the candidates from which the term stands `distance` words on, and returns how many they are. */
function narrow(count: number, term: Masked, posting: number, distance: number): number {
  let kept = 0;
  for (let i = 0, at = 0, end = placesOf(term, posting, places); i < count && at < end; ) {
    const place = places[at]! - distance;
    const candidate = candidates[i]!;
    if (place === candidate) candidates[kept++] = place;
    if (place <= candidate) at++;
    if (place >= candidate) i++;
  }
  return kept;
}

/** The places, modulo 32, at which a phrase may start if a word with this mask stands `offset` words into it. */
const startsOf = (mask: number, offset: number): number => (mask >>> offset) | (mask << -offset);

/**
 * Keeps the pairs of postings whose masks allow the phrase, and returns where they end. With no branch to guess at, the
 * processor fetches many masks at once.
 */
function sift(pairs: Int32Array, terms: Masked[], first: number, second: number): number {
  const [left, right] = [terms[first]!.masks, terms[second]!.masks];
  let end = 0;
  for (let pair = 0; pair < pairs.length; pair += 2) {
    const possible = startsOf(left[2 * pairs[pair]!]!, first) & startsOf(right[2 * pairs[pair + 1]!]!, second);
    pairs[end] = pairs[pair]!;
    pairs[end + 1] = pairs[pair + 1]!;
    end += 2 * ((possible | -possible) >>> 31);
  }
  return end;
}

/** The postings of terms that stand in a row, as if they were one term. `order` has their offsets, the rarest first. */
function phrasePostings(columns: Columns, terms: Masked[], order: number[]): Postings {
  const [first, second] = order as [number, number];
  const [rarest, next] = [terms[first]!, terms[second]!];
  if (rarest.postings.size === 0) return NO_POSTINGS;
  const cursors = order.map(() => 0);
  found.size = 0;
  const pairs = intersect(rarest.postings, next.postings);
  const end = sift(pairs, terms, first, second);
  for (let pair = 0; pair < end; pair += 2) {
    const posting = pairs[pair]!;
    const inNext = pairs[pair + 1]!;
    let possible = startsOf(rarest.masks[2 * posting]!, first) & startsOf(next.masks[2 * inNext]!, second);
    const row = rarest.postings.rows[posting]!;
    for (let i = 2; i < order.length && possible !== 0; i++) {
      const offset = order[i]!;
      const place = placeIn(terms[offset]!.postings, row, cursors[offset]);
      cursors[offset] = place;
      possible &= place < 0 ? 0 : startsOf(terms[offset]!.masks[2 * place]!, offset);
    }
    if (possible === 0) continue;
    cursors[first] = posting;
    cursors[second] = inNext;
    let count = placesOf(rarest, posting, candidates);
    for (let i = 1; i < order.length && count > 0; i++) {
      const offset = order[i]!;
      count = narrow(count, terms[offset]!, cursors[offset]!, offset - first);
    }
    if (count === 0) continue;
    addPosting(
      found,
      row,
      count,
      phraseFields(count, terms, cursors, candidates[0]! - first < columns.titleLength[row]!),
    );
  }
  return packed(found);
}

/** Positions tell the title from the rest. Headings have none, so a phrase is in them as often as all its words are. */
function phraseFields(count: number, terms: Masked[], cursors: number[], startsInTitle: boolean): number {
  let inHeadings = count;
  for (let i = 0; i < terms.length; i++) {
    const fields = terms[i]!.postings.fields[cursors[i]!]!;
    if (fields === ONLY_ASIDE) return ONLY_ASIDE;
    inHeadings = Math.min(inHeadings, headingCount(fields));
  }
  return fieldsOf(startsInTitle ? 1 : 0, inHeadings);
}

/** Fetches the terms of a phrase, and gives a function that finds it in a segment. */
export async function phraseMatcher(index: Snapshot, phrase: Phrase): Promise<(segment: number) => Postings> {
  const lists = await Promise.all(phrase.map((term) => maskedTerm(index, term)));
  const sizes = lists.map((list) => list.reduce((sum, { postings }) => sum + postings.size, 0));
  const order = sizes.map((_, offset) => offset).sort((a, b) => sizes[a]! - sizes[b]!);
  return (segment) =>
    phrasePostings(
      index.segments[segment]!.columns,
      lists.map((list) => list[segment]!),
      order,
    );
}
