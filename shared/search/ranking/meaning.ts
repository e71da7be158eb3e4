import type { Neighbour, VectorSpace } from "../../index/nearest.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { normalised } from "../../text/vector.ts";
import { contentClauses, type Query, soughtClauses } from "../query/query.ts";
import { admits, isUnfiltered, type Plan, scorerOf } from "./plan.ts";
import type { Match } from "./top.ts";

// Chosen on half of the queries for each of three manuals and three collections of abstracts.
/** The page closest in meaning gets this share of the best score by words. */
const MEANING_WEIGHT = 0.6;
/** Likeness is scaled from the page of this rank to the closest. */
const NEIGHBOURS = 60;
const NEIGHBOURS_RANKED = 30;
/** A page is found by its meaning alone from this likeness up. Words drawn at random seldom reach it. */
const LEAST_LIKENESS = 0.3;
/** The query's vector is moved this far towards those of the best few pages. */
const DRIFT = 0.5;
const DRIFT_PAGES = 3;
/** In a small topic, the page of the last rank may be unrelated, or as close as the first. */
const LEAST_SPREAD = 0.1;

export interface Meaning {
  space: VectorSpace;
  vector: Float32Array;
}

/** Keywords that some page has all of are left to the words, which are exact and many times quicker. */
export const readsAsSentence = ({ clauses }: Query): boolean => {
  const sought = soughtClauses(clauses);
  return sought.length > 3 || (sought.length === 3 && sought.some(({ need }) => need === "minor"));
};

/** Undefined if the topic has no vectors, or the query no words that a page may do without. */
export async function meaningOf(index: Snapshot, { text, clauses, filters }: Query): Promise<Meaning | undefined> {
  if (!index.model || !clauses.some(({ need }) => need === "wanted")) return undefined;
  const [space, vector] = await Promise.all([
    index.vectorSpace(),
    filters.unlike === undefined ? (text ? index.embed(text) : undefined) : index.vectorOf(filters.unlike),
  ]);
  return vector && { space, vector };
}

/** The model gives nonsense and unknown names a meaning too, so most words must be in the topic or in English. */
export async function isIntelligible(plan: Plan, { clauses }: Query): Promise<boolean> {
  const words = contentClauses(clauses);
  const absent = words.filter((clause) => scorerOf(plan, clause).list.size === 0);
  if (absent.length < words.length / 2) return true;
  const { sensesOf } = await import("../../lexicon/senses.ts");
  return absent.filter(({ text }) => sensesOf(text).length === 0).length < words.length / 2;
}

/** The pages closest in meaning that the query's phrases, minus words and filters allow, the closest first. */
export function neighboursOf(plan: Plan, { space, vector }: Meaning): Neighbour[] {
  const { index } = plan;
  const among = isUnfiltered(plan) ? space.documents : space.documents.filter((document) => admits(plan, document));
  return space
    .nearest(vector, NEIGHBOURS, among)
    .sort((a, b) => b.likeness - a.likeness || index.keyOf(a.document) - index.keyOf(b.document))
    .slice(0, NEIGHBOURS);
}

export const closeOnes = (neighbours: Neighbour[]): number[] =>
  neighbours
    .slice(0, NEIGHBOURS_RANKED)
    .flatMap(({ document, likeness }) => (likeness >= LEAST_LIKENESS ? document : []));

/** The share of `MEANING_WEIGHT` that each match earns. One with no vector earns what its words do, and so loses nothing. */
function sharesOf({ space, vector }: Meaning, neighbours: Neighbour[], matches: Match[], byWords: number[]): number[] {
  const own = matches.map(({ document }) => (space.has(document) ? space.likeness(vector, document) : undefined));
  const most = Math.max(LEAST_LIKENESS, ...own.map((likeness) => likeness ?? 0));
  const last = neighbours[NEIGHBOURS - 1];
  const least = Math.min(last ? space.likeness(vector, last.document) : 0, most - LEAST_SPREAD);
  return own.map((likeness, at) =>
    likeness === undefined ? byWords[at]! : Math.max(likeness - least, 0) / (most - least),
  );
}

/** Adds to each match its closeness in meaning to the query, and to the best matches. */
export async function addMeaning(
  plan: Plan,
  meaning: Meaning,
  neighbours: Neighbour[],
  matches: Match[],
): Promise<void> {
  const { index, lift } = plan;
  const unlifted = matches.map(({ score }) => (score > lift ? score - lift : score));
  const top = Math.max(...unlifted);
  const byWords = unlifted.map((score) => (top > 0 ? score / top : 0));
  const first = sharesOf(meaning, neighbours, matches, byWords);
  const best = matches
    .map(({ document }, at) => ({ document, joined: byWords[at]! + MEANING_WEIGHT * first[at]! }))
    .sort((a, b) => b.joined - a.joined || index.keyOf(a.document) - index.keyOf(b.document))
    .slice(0, DRIFT_PAGES);
  const drifted = Float32Array.from(meaning.vector);
  for (const vector of await Promise.all(best.map(({ document }) => index.vectorOf(document)))) {
    for (let at = 0; vector && at < drifted.length; at++) drifted[at]! += (DRIFT / DRIFT_PAGES) * vector[at]!;
  }
  const shares = sharesOf({ ...meaning, vector: normalised(drifted) }, neighbours, matches, byWords);
  matches.forEach((match, at) => {
    const points = MEANING_WEIGHT * (top || 1) * shares[at]!;
    match.meaning = { points, isAssumed: !meaning.space.has(match.document) };
    match.score += points;
  });
}
