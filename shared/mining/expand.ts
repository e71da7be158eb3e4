import { Refusal } from "../text/refusal.ts";
import { dot, normalised } from "../text/vector.ts";
import { termsOf } from "../text/words.ts";
import { latentDirections } from "./latent.ts";
import { corpusOfPassages } from "./passages.ts";
import type { TermLists } from "./proposal.ts";
import type { Neighbour } from "./shortlist.ts";
import { EVERYDAY, termhoodOf } from "./termhood.ts";

/** A term as a direction in the latent space. */
interface Point {
  term: string;
  direction: Float32Array;
}

const MAX_VOCABULARY = 10_000;
/** A cosine below this is no sign of a shared meaning. */
const LEAST_CLOSENESS = 0.25;
/** Of two terms as close, the one that more pages hold finds more. */
const SUPPORT_POWER = 0.25;
/** A phrase such as "current transaction" finds no page that "transaction" misses. */
const HOLDS_OWN_TERM = 0.5;

const keyOf = (term: string): string => termsOf(term).join(" ");

/** The mean direction of ranked terms, in which the first count most. */
const centreOf = (points: Point[]): Float32Array =>
  normalised(
    points[0]?.direction.map((_, axis) =>
      points.reduce((sum, { direction }, rank) => sum + direction[axis]! / Math.log2(rank + 2), 0),
    ) ?? [],
  );

/** Terms that the pages use in the same company as the topic's own, and that it lacks: the best `most` of each sign. */
export function neighboursOf(terms: TermLists, texts: string[], most: number): Neighbour[] {
  const leastPages = 2 + Math.floor(texts.length / 1000);
  const corpus = corpusOfPassages(texts, leastPages);
  const { candidates } = corpus;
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

  const directions = latentDirections(corpus, vocabulary);
  const pointOf = (term: string): Point => ({ term, direction: directions[columns.get(keyOf(term))!]! });
  const poles = { positive: wanted.map(pointOf), negative: found(terms.negative).map(pointOf) };
  const centres = { positive: centreOf(poles.positive), negative: centreOf(poles.negative) };

  const neighbours = (list: "positive" | "negative"): Neighbour[] =>
    vocabulary
      .flatMap((id, column) => {
        const [{ spelling, stems, pages }, direction] = [candidates[id]!, directions[column]!];
        const score = dot(centres[list], direction);
        const opposed = Math.max(0, dot(centres[list === "positive" ? "negative" : "positive"], direction));
        if (isOwn[id] || score <= opposed) return [];
        const near = poles[list].reduce((a, b) => (dot(b.direction, direction) > dot(a.direction, direction) ? b : a));
        // A corner of the topic is nearer to one term than to the centre: savepoints go with rollback.
        const closeness = Math.max(score, dot(near.direction, direction));
        if ((score + closeness) / 2 < LEAST_CLOSENESS) return [];
        const termhood = termhoodOf(spelling);
        if (termhood < EVERYDAY) return [];
        const novelty = stems.some((stem) => own.has(stem)) ? HOLDS_OWN_TERM : 1;
        const worth = (closeness - opposed) * pages ** SUPPORT_POWER * termhood * novelty;
        return { term: spelling, pages, near, score, worth };
      })
      .sort((a, b) => b.worth - a.worth)
      .slice(0, most)
      .map(({ term, pages, near, score, worth }) => {
        const reason = `near "${near.term}", in ${pages} of ${texts.length} pages`;
        const counts = { all: { holding: pages, of: texts.length } };
        return { worth, proposal: { term, list, score: Math.min(1, score), reason, counts, near: near.term } };
      });
  return [...neighbours("positive"), ...neighbours("negative")];
}
