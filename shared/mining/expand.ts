import { Refusal } from "../text/refusal.ts";
import { termsOf } from "../text/words.ts";
import { type Candidate, corpusOf, type PageVector } from "./corpus.ts";
import type { Proposal, TermList } from "./proposal.ts";
import { latentColumns, type SparseRow } from "./svd.ts";

export type TermLists = Record<TermList, string[]>;

/** A term as a direction in the latent space. */
interface Point {
  term: string;
  direction: number[];
}

/** The cost of the SVD grows with its square. */
const MAX_RANK = 50;
const MAX_VOCABULARY = 10_000;
/** A cosine below this is no sign of a shared meaning. */
const LEAST_CLOSENESS = 0.35;
const NEGATIVE_SHARE = 0.15;
/** Of two terms as close, the one that more pages hold finds more. */
const SUPPORT_POWER = 0.1;

const keyOf = (term: string): string => termsOf(term).join(" ");

function dot(a: number[], b: number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

function unit(vector: number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** The mean direction of ranked terms, in which the first count most. */
const centreOf = (points: Point[]): number[] =>
  unit(
    (points[0]?.direction ?? []).map((_, axis) =>
      points.reduce((sum, { direction }, rank) => sum + direction[axis]! / Math.log2(rank + 2), 0),
    ),
  );

/** Log TF-IDF rows of unit length, with a column for each candidate of `vocabulary`. */
function weighted(pages: PageVector[], candidates: Candidate[], vocabulary: number[]): SparseRow[] {
  const columnOf = new Int32Array(candidates.length).fill(-1);
  for (const [column, id] of vocabulary.entries()) columnOf[id] = column;
  const idf = candidates.map((candidate) => Math.log(1 + pages.length / candidate.pages));
  return pages.map(({ ids, counts }) => {
    const kept = ids.map((_, at) => at).filter((at) => columnOf[ids[at]!]! >= 0);
    const values = new Float32Array(kept).map((at) => Math.log1p(counts[at]!) * idf[ids[at]!]!);
    const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    return { ids: kept.map((at) => columnOf[ids[at]!]!), values: values.map((value) => value / length) };
  });
}

/** Latent semantic analysis: terms that the pages use in the same company as the topic's own, and that it lacks. */
export function expandTerms(terms: TermLists, texts: string[], limit: number): Proposal[] {
  const leastPages = 2 + Math.floor(texts.length / 1000);
  const { candidates, pages } = corpusOf(texts, leastPages);
  const own = new Set([...terms.defining, ...terms.positive, ...terms.negative].map(keyOf));
  const isOwn = candidates.map(({ stems }) => Number(own.has(stems.join(" "))));
  const vocabulary = [...candidates.keys()]
    .filter((id) => candidates[id]!.pages >= leastPages)
    .sort((a, b) => isOwn[b]! - isOwn[a]! || candidates[b]!.pages - candidates[a]!.pages)
    .slice(0, MAX_VOCABULARY);
  const columns = new Map(vocabulary.map((id, column) => [candidates[id]!.stems.join(" "), column]));
  const found = (list: string[]): string[] => list.filter((term) => columns.has(keyOf(term)));
  const wanted = found([...terms.defining, ...terms.positive]);
  if (wanted.length === 0) {
    throw new Refusal(
      `No defining or positive term of up to three words is in ${leastPages} or more of the ${texts.length} pages. Give more pages on the topic, or commoner terms.`,
    );
  }

  // Terms only come together when there are far fewer dimensions than pages.
  const rank = Math.min(MAX_RANK, Math.ceil(1.5 * Math.sqrt(texts.length)));
  const latent = latentColumns(weighted(pages, candidates, vocabulary), vocabulary.length, rank);
  const pointOf = (term: string): Point => ({ term, direction: unit(latent.getRow(columns.get(keyOf(term))!)) });
  const poles = { positive: wanted.map(pointOf), negative: found(terms.negative).map(pointOf) };
  const centres = { positive: centreOf(poles.positive), negative: centreOf(poles.negative) };

  const neighbours = (list: "positive" | "negative", most: number): Proposal[] =>
    vocabulary
      .flatMap((id, column) => {
        const direction = unit(latent.getRow(column));
        const score = dot(centres[list], direction);
        const opposed = Math.max(0, dot(centres[list === "positive" ? "negative" : "positive"], direction));
        if (isOwn[id] || score < LEAST_CLOSENESS || score <= opposed) return [];
        const worth = (score - opposed) * candidates[id]!.pages ** SUPPORT_POWER;
        return { candidate: candidates[id]!, direction, score, worth };
      })
      .sort((a, b) => b.worth - a.worth)
      .slice(0, most)
      .map(({ candidate, direction, score }) => {
        const near = poles[list].reduce((a, b) => (dot(b.direction, direction) > dot(a.direction, direction) ? b : a));
        return {
          term: candidate.spelling,
          list,
          score: Math.min(1, score),
          reason: `near "${near.term}", in ${candidate.pages} of ${texts.length} pages`,
          counts: { all: { holding: candidate.pages, of: texts.length } },
          near: near.term,
        };
      });
  const negative = neighbours("negative", Math.floor(limit * NEGATIVE_SHARE));
  return [...neighbours("positive", limit - negative.length), ...negative];
}
