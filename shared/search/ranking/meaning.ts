import type { Neighbour, VectorSpace } from "../../index/nearest.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { normalised } from "../../text/vector.ts";
import { contentClauses, type Query, soughtClauses } from "../query/query.ts";
import { admits, isMatch, isUnfiltered, type Plan, scorerOf, unlifted } from "./plan.ts";
import { bestFirst, type Match, matchOf } from "./top.ts";

// Chosen on half of the queries for each of three manuals and three collections of abstracts.
/** The page closest in meaning gets this share of the best score by words, and up to twice that if they are few. */
const MEANING_WEIGHT = 0.6;
/** So many of the closest pages are ranked. Likeness is scaled from the last of them to the first. */
const NEIGHBOURS = 60;
/** In a small topic, the last may be as close as the first. */
const LEAST_SPREAD = 0.25;
/** From this likeness up, a page is found by its meaning alone. Unrelated words reached 0.23 on the manuals. */
const LEAST_LIKENESS = { sentence: 0.25, keywords: 0.32 };
/** The query's vector is joined with the mean of those of so many of the best pages. */
const FEEDBACK_PAGES = 3;

export interface Meaning {
  space: VectorSpace;
  vector: Float32Array;
}

/** Keywords that some page has all of are left to the words, which are exact and many times quicker. */
export const readsAsSentence = ({ clauses, style }: Query): boolean => {
  const sought = soughtClauses(clauses);
  return style === "prose" || sought.length > 3 || (sought.length === 3 && sought.some(({ need }) => need === "minor"));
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
  const absent = words.filter((clause) => scorerOf(plan, clause).size === 0);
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

/** Those that have a word of the query, or are close enough without. */
export function closeOnes(plan: Plan, query: Query, neighbours: Neighbour[]): number[] {
  const least = LEAST_LIKENESS[readsAsSentence(query) ? "sentence" : "keywords"];
  return neighbours.flatMap(({ document, likeness }) => (likeness >= least || isMatch(plan, document) ? document : []));
}

/** Gives how close a page is, from 0 to 1 for the closest of `matches`. Undefined if it has no vector. */
function closenessTo(
  { space, vector }: Meaning,
  neighbours: Neighbour[],
  matches: Match[],
): (document: number) => number | undefined {
  const known = new Map<number, number>();
  for (const { document } of matches) if (space.has(document)) known.set(document, space.likeness(vector, document));
  const most = Math.max(LEAST_LIKENESS.sentence, ...known.values());
  const last = neighbours[NEIGHBOURS - 1];
  const least = Math.min(last ? space.likeness(vector, last.document) : 0, most - LEAST_SPREAD);
  return (document) => {
    if (!space.has(document)) return undefined;
    const likeness = Math.min(known.get(document) ?? space.likeness(vector, document), most);
    return Math.max(likeness - least, 0) / (most - least);
  };
}

/**
 * Gives a function that adds to a match its closeness in meaning to the query and to the best of `matches`. One with no
 * vector is taken to be as close as its words are good, and so loses nothing.
 */
export async function meaningScorer(
  plan: Plan,
  meaning: Meaning,
  neighbours: Neighbour[],
  matches: Match[],
): Promise<(match: Match) => void> {
  const { index, leaders } = plan;
  const top = Math.max(0, ...matches.map(({ score }) => unlifted(plan, score))) || 1;
  const most = top * MEANING_WEIGHT * (1 + Math.min(2 / leaders, 1) ** 2);
  const pointsOf = ({ score }: Match, closeness: number | undefined): number =>
    most * (closeness ?? unlifted(plan, score) / top);
  const toQuery = closenessTo(meaning, neighbours, matches);
  const best = matches
    .map((match) => matchOf(match.document, unlifted(plan, match.score) + pointsOf(match, toQuery(match.document))))
    .sort(bestFirst(index))
    .slice(0, FEEDBACK_PAGES);
  const moved = Float32Array.from(meaning.vector);
  for (const vector of await Promise.all(best.map(({ document }) => index.vectorOf(document)))) {
    for (let at = 0; vector && at < moved.length; at++) moved[at]! += vector[at]! / FEEDBACK_PAGES;
  }
  const toBest = closenessTo({ ...meaning, vector: normalised(moved) }, neighbours, matches);
  return (match) => {
    const closeness = toBest(match.document);
    match.meaning = { points: pointsOf(match, closeness), isAssumed: closeness === undefined };
    match.score += match.meaning.points;
  };
}
