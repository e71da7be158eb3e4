import { relevanceOf } from "../../index/columns.ts";
import { countKept, type Earlier, ROW_BITS, rowOf } from "../../index/join.ts";
import {
  addBitmap,
  addPosting,
  emptyPostings,
  headingCount,
  LINKED,
  MAX_COUNT,
  ONLY_ASIDE,
  type Postings,
  titleCount,
} from "../../index/postings.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Clause } from "../query/query.ts";
import { linkedPostings } from "./links.ts";
import { phrasePostings } from "./phrase.ts";

/** For each posting, all of its score but for the weight of the word. */
interface Scores {
  impacts: Float32Array;
  /** The greatest impact of each run of `RUN` postings, and of them all. */
  bestOfRun: Float32Array;
  best: number;
}

export type List = Postings & Scores;

export const RUN_BITS = 6;
export const RUN = 1 << RUN_BITS;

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
/** Each costs a pass over the pages, and a prefix may have hundreds. */
const MOST_FORMS_LINKED = 8;

export const MAX_IMPACT = (1 + 2 * TITLE_BONUS + LINK_BONUS) * (1 + RELEVANCE_WEIGHT);

export const topicBoost = (staticRank: number): number => 1 + RELEVANCE_WEIGHT * relevanceOf(staticRank);

/** BM25's term frequency, from 0 to 1. `length` is the page's against the mean. */
export const saturated = (count: number, length: number): number => count / (count + K1 * (1 - B + B * length));

/** BM25's inverse document frequency. */
export const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));

function scoresOf(index: Snapshot, postings: Postings, earlier?: Earlier<Scores>): Scores {
  const { size, documents, counts, fields } = postings;
  const impacts = new Float32Array(size);
  const bestOfRun = new Float32Array((size >> RUN_BITS) + 1);
  const keptRuns = countKept(postings, earlier) >> RUN_BITS;
  if (earlier) {
    impacts.set(earlier.value.impacts.subarray(0, keptRuns * RUN));
    bestOfRun.set(earlier.value.bestOfRun.subarray(0, keptRuns));
  }
  const { meanLength, meanTitleLength } = index;
  for (let at = keptRuns * RUN; at < size; ) {
    const segment = documents[at]! >>> ROW_BITS;
    const { length, titleLength, staticRank } = index.segments[segment]!.columns;
    for (; at < size && documents[at]! >>> ROW_BITS === segment; at++) {
      const row = rowOf(documents[at]!);
      const where = fields[at]!;
      const count =
        where === ONLY_ASIDE ? counts[at]! * ASIDE_WEIGHT : counts[at]! + HEADING_WEIGHT * headingCount(where);
      const inTitle = titleCount(where) > 0 ? (2 * TITLE_BONUS) / (1 + titleLength[row]! / meanTitleLength) : 0;
      impacts[at] = (saturated(count, length[row]! / meanLength) + inTitle) * topicBoost(staticRank[row]!);
      if (impacts[at]! > bestOfRun[at >> RUN_BITS]!) bestOfRun[at >> RUN_BITS] = impacts[at]!;
    }
  }
  let best = 0;
  for (let run = 0; run < bestOfRun.length; run++) best = Math.max(best, bestOfRun[run]!);
  return { impacts, bestOfRun, best };
}

const listOf = ({ size, documents, counts, fields, bitmap }: Postings, { impacts, bestOfRun, best }: Scores): List => ({
  size,
  documents,
  counts,
  fields,
  bitmap,
  impacts,
  bestOfRun,
  best,
});

const BYTES_PER_POSTING = 11;

export async function termList(index: Snapshot, term: string): Promise<List> {
  const postings = await index.postings(term);
  const scores = await index.derived<Scores>(`scores ${term}`, async (earlier) => [
    scoresOf(index, postings, earlier),
    postings.size * Float32Array.BYTES_PER_ELEMENT,
  ]);
  return listOf(postings, scores);
}

/** Every page, scored by its topic relevance alone, for a query of filters with no words. */
export function listOfAll(index: Snapshot): Promise<List> {
  return index.derived("all", async () => {
    const documents = index.everyDocument();
    const impacts = Float32Array.from(documents, (each) => topicBoost(index.columnsOf(each).staticRank[rowOf(each)]!));
    const bestOfRun = new Float32Array((index.size >> RUN_BITS) + 1).fill(MAX_IMPACT);
    const { counts, fields, bitmap } = emptyPostings(index.size);
    const list = { size: index.size, documents, counts, fields, bitmap, impacts, bestOfRun, best: MAX_IMPACT };
    return [list, index.size * BYTES_PER_POSTING];
  });
}

function onlyInTitle({ size, documents, counts, fields }: Postings): Postings {
  const kept = emptyPostings(size);
  for (let at = 0; at < size; at++) {
    if (titleCount(fields[at]!) > 0) addPosting(kept, documents[at]!, counts[at]!, fields[at]!);
  }
  return kept;
}

function union(a: Postings, b: Postings): Postings {
  const both = emptyPostings(a.size + b.size);
  for (let i = 0, j = 0; i < a.size || j < b.size; ) {
    const inA = j === b.size || (i < a.size && a.documents[i]! <= b.documents[j]!);
    const inB = i === a.size || (j < b.size && b.documents[j]! <= a.documents[i]!);
    if (!inB) addPosting(both, a.documents[i]!, a.counts[i]!, a.fields[i]!);
    else if (!inA) addPosting(both, b.documents[j]!, b.counts[j]!, b.fields[j]!);
    else {
      const [first, second] = [a.fields[i]!, b.fields[j]!];
      const where = first === second ? first : (first | second) & ~ONLY_ASIDE;
      addPosting(both, a.documents[i]!, Math.min(a.counts[i]! + b.counts[j]!, MAX_COUNT), where);
    }
    if (inA) i++;
    if (inB) j++;
  }
  return both;
}

/** Adds what others call a page to what it says itself. A page that is only called so has a count of 0. */
function withLinks(index: Snapshot, own: List, linked: Postings): List {
  if (linked.size === 0) return own;
  const both = emptyPostings(own.size + linked.size);
  const impacts = new Float32Array(own.size + linked.size);
  const bestOfRun = new Float32Array((impacts.length >> RUN_BITS) + 1);
  for (let i = 0, j = 0; i < own.size || j < linked.size; ) {
    const document = Math.min(
      i < own.size ? own.documents[i]! : Infinity,
      j < linked.size ? linked.documents[j]! : Infinity,
    );
    const at = both.size;
    if (i < own.size && own.documents[i] === document) {
      addPosting(both, document, own.counts[i]!, own.fields[i]!);
      impacts[at] = own.impacts[i++]!;
    } else addPosting(both, document, 0, 0);
    if (j < linked.size && linked.documents[j] === document) {
      const sources = linked.counts[j++]!;
      both.fields[at]! |= LINKED;
      impacts[at]! +=
        ((LINK_BONUS * sources) / (sources + HALF_LINKED)) *
        topicBoost(index.columnsOf(document).staticRank[rowOf(document)]!);
    }
    bestOfRun[at >> RUN_BITS] = Math.max(bestOfRun[at >> RUN_BITS]!, impacts[at]!);
  }
  addBitmap(both, index.segments.length << ROW_BITS);
  return listOf(both, { impacts, bestOfRun, best: bestOfRun.reduce((a, b) => Math.max(a, b)) });
}

async function ownList(index: Snapshot, forms: Clause["forms"]): Promise<List> {
  const { phrase, inTitle } = forms[0]!;
  if (forms.length === 1 && phrase.length === 1 && !inTitle) return termList(index, phrase[0]!);
  const postings = (await Promise.all(forms.map((form) => formPostings(index, form)))).reduce(union);
  return listOf(postings, scoresOf(index, postings));
}

/** A clause's forms, scored as if they were one word. One that a page must have, or lack, is sought in its own text. */
export function clauseList(index: Snapshot, { forms, need }: Clause): Promise<List> {
  if (!index.hasLinks || need !== "wanted" || forms.some(({ inTitle }) => inTitle)) return ownList(index, forms);
  return index.derived(`linked ${forms.map(({ phrase }) => phrase.join(" ")).join()}`, async () => {
    const [own, ...linked] = await Promise.all([
      ownList(index, forms),
      ...forms.slice(0, MOST_FORMS_LINKED).map(({ phrase }) => linkedPostings(index, phrase)),
    ]);
    const list = withLinks(index, own, linked.reduce(union));
    return [list, list.size * BYTES_PER_POSTING + (list.bitmap?.byteLength ?? 0)];
  });
}

async function formPostings(index: Snapshot, { phrase, inTitle }: Clause["forms"][number]): Promise<Postings> {
  const [lists, positions] = await Promise.all([
    Promise.all(phrase.map((term) => index.postings(term))),
    phrase.length > 1 && Promise.all(phrase.map((term) => index.positions(term))),
  ]);
  const postings = positions ? phrasePostings(index, lists, positions) : lists[0]!;
  return inTitle ? onlyInTitle(postings) : postings;
}
