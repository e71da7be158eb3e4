import { type Columns, relevanceOf } from "../../index/columns.ts";
import { rowOf, segmentOf } from "../../index/document-number.ts";
import {
  ARRAY_BYTES,
  bitmapLength,
  bytesOfPostings,
  fillBitmap,
  headingCount,
  MOST_ON_HEAP,
  NO_POSTINGS,
  ONLY_ASIDE,
  type Postings,
  placeIn,
  titleCount,
} from "../../index/postings.ts";
import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";

// BM25's, in the middle of the range that did well on every collection of the evaluation.
const K1 = 1.1;
const B = 0.65;
/** A word in a title of usual length adds this to its saturated count, which is under 1; in a short one, up to twice this. */
const TITLE_BONUS = 0.2;
/** What a word in a heading counts on top, and what one in a menu counts in all. */
const HEADING_WEIGHT = 0.75;
const ASIDE_WEIGHT = 0.25;
/** A page wholly on topic scores this much more than one that is not at all. */
const RELEVANCE_WEIGHT = 0.5;

/** What a word adds when many pages link to a page by it. It adds half of that when `HALF_LINKED` do. */
const LINK_BONUS = 0.5;
const HALF_LINKED = 2;

export const MAX_IMPACT = (1 + 2 * TITLE_BONUS + LINK_BONUS) * (1 + RELEVANCE_WEIGHT);

export const topicBoost = (staticRank: number): number => 1 + RELEVANCE_WEIGHT * relevanceOf(staticRank);

/** BM25's term frequency, from 0 to 1. `length` is the page's against the mean. */
export const saturated = (count: number, length: number): number => count / (count + K1 * (1 - B + B * length));

/** BM25's inverse document frequency. */
export const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

/**
 * A segment's postings with a bound on the impact of each, which is all of its score but for the weight of the word.
 * A bound takes one byte, and rules most pages out. Only the rest have their impacts worked out.
 */
export interface ScoredPostings extends Postings {
  /** In units of `BOUND_UNIT`: above each posting's impact, above those of each run of `RUN`, and above them all. */
  bounds: Uint8Array;
  runBounds: Uint8Array;
  bound: number;
}

/** The pages that have a clause, with an item for each segment. */
export type List = ScoredPostings[];

export const BOUND_UNIT = MAX_IMPACT / 254;
export const RUN = 32;

function impactAt(index: Snapshot, columns: Columns, postings: ScoredPostings, at: number): number {
  const row = postings.rows[at]!;
  const where = postings.fields[at]!;
  const times = postings.counts[at]!;
  const boost = topicBoost(columns.staticRank[row]!);
  // In a query with no words, a page is scored by its topic relevance alone.
  if (times === 0) return Math.fround(boost);
  const count = where === ONLY_ASIDE ? times * ASIDE_WEIGHT : times + HEADING_WEIGHT * headingCount(where);
  const inTitle =
    titleCount(where) > 0 ? (2 * TITLE_BONUS) / (1 + columns.titleLength[row]! / index.meanTitleLength) : 0;
  return Math.fround((saturated(count, columns.length[row]! / index.meanLength) + inTitle) * boost);
}

/** A page's own impact, which is 0 if it lacks the word, with what the links of so many `sources` by that word add. */
export function impactOf(index: Snapshot, list: List, document: number, sources: number): number {
  const postings = list[segmentOf(document)]!;
  const at = placeIn(postings, rowOf(document));
  const columns = index.columnsOf(document);
  const own = at < 0 ? 0 : impactAt(index, columns, postings, at);
  if (sources === 0) return own;
  const boost = topicBoost(columns.staticRank[rowOf(document)]!);
  return Math.fround(own + ((LINK_BONUS * sources) / (sources + HALF_LINKED)) * boost);
}

export const boundAbove = (impact: number): number => (impact * (1 / BOUND_UNIT) + 1) | 0;

const NONE: ScoredPostings = {
  size: 0,
  rows: NO_POSTINGS.rows,
  counts: NO_POSTINGS.fields,
  fields: NO_POSTINGS.fields,
  bitmap: undefined,
  bounds: new Uint8Array(0),
  runBounds: new Uint8Array(0),
  bound: 0,
};

/** A list that holds one in this many pages gets a bitmap. In a large index, those of sparse lists would fill the cache. */
const sparsestMapped = ({ size }: Snapshot): number => Math.min(Math.max(32e6 / size, 32), 256);

export function scored(index: Snapshot, { columns }: SegmentReader, postings: Postings): ScoredPostings {
  const { size, rows, counts, fields } = postings;
  if (size === 0) return NONE;
  const mapped = size * sparsestMapped(index) < columns.key.length ? 0 : bitmapLength(columns.key.length);
  const buffer = size > MOST_ON_HEAP && new ArrayBuffer(4 * mapped + size + Math.ceil(size / RUN));
  const bitmap = buffer && mapped > 0 ? new Int32Array(buffer, 0, mapped) : undefined;
  if (bitmap) fillBitmap(bitmap, postings);
  const bounds = buffer ? new Uint8Array(buffer, 4 * mapped, size) : new Uint8Array(size);
  const runBounds = buffer ? new Uint8Array(buffer, 4 * mapped + size) : new Uint8Array(Math.ceil(size / RUN));
  const list = { size, rows, counts, fields, bitmap, bounds, runBounds, bound: 0 };
  for (let run = 0; run < runBounds.length; run++) {
    let most = 0;
    for (let at = run * RUN, end = Math.min(at + RUN, size); at < end; at++) {
      const bound = boundAbove(impactAt(index, columns, list, at));
      bounds[at] = bound;
      if (bound > most) most = bound;
    }
    runBounds[run] = most;
    if (most > list.bound) list.bound = most;
  }
  return list;
}

export const bytesOfScored = (postings: ScoredPostings): number =>
  postings.size && bytesOfPostings(postings) + 2 * ARRAY_BYTES + postings.size + postings.runBounds.length;

/** Names scored postings in the cache. They hold for as long as the mean lengths do. */
export const scoresName = ({ meanSteps }: Snapshot, of: string): string => `scores ${meanSteps} ${of}`;
