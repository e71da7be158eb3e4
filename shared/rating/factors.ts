import type { Occurrence } from "./finder.ts";

/** The paper's three heuristics, each from 0 to 1. */
export interface Factors {
  relations: number;
  frequency: number;
  nearness: number;
}

/** A term of the query, with its IDF and where the page has it. */
export interface Found {
  importance: number;
  occurrences: readonly Occurrence[];
}

/** The nearer a relation, the more of the term it says. A part is evidence of the sense, and never stands for the term. */
export const WORTH = { synonym: 0.8, hyponym: 0.6, hypernym: 0.3, part: 0 };
/** An occurrence in the title says as much as this many in the text. */
const TITLE_WEIGHT = 3;
/** The count at which a term gives half of its weight, in a page of `USUAL_LENGTH` words. */
const HALF_COUNT = 2;
const USUAL_LENGTH = 600;

const worthOf = ({ through, chance }: Occurrence, worth = WORTH): number =>
  through ? worth[through.kind] * chance : 1;

const bestOf = (occurrences: readonly Occurrence[]): number =>
  occurrences.reduce((best, each) => Math.max(best, worthOf(each)), 0);

/** How often a term occurs, by worth. `textStart` is the first place after the title. */
export function countOf(occurrences: readonly Occurrence[], textStart: number, worth = WORTH): number {
  return occurrences.reduce((sum, each) => sum + worthOf(each, worth) * (each.place < textStart ? TITLE_WEIGHT : 1), 0);
}

/** A count as a share from 0 to 1: each further occurrence adds less, and a longer page needs more of them. */
export function saturated(count: number, words: number): number {
  return count / (count + HALF_COUNT * (0.3 + (0.7 * words) / USUAL_LENGTH));
}

/** 1 for two terms side by side, falling with the root of their distance. Both lists are in the text's order. */
function closeness(first: readonly Occurrence[], second: readonly Occurrence[]): number {
  let best = 0;
  for (let i = 0, j = 0; i < first.length && j < second.length; first[i]!.place < second[j]!.place ? i++ : j++) {
    const [a, b] = [first[i]!, second[j]!];
    // The query's own order is one step nearer than the reverse.
    const distance = a.place < b.place ? b.place - a.place - a.length + 1 : a.place - b.place - b.length + 2;
    best = Math.max(best, Math.min(worthOf(a), worthOf(b)) / Math.sqrt(Math.max(1, distance)));
  }
  return best;
}

export function factorsOf(terms: readonly Found[], words: number, textStart: number): Factors {
  const total = terms.reduce((sum, { importance }) => sum + importance, 0);
  const mean = (of: (occurrences: readonly Occurrence[]) => number): number =>
    terms.reduce((sum, { importance, occurrences }) => sum + importance * of(occurrences), 0) / total;
  const relations = mean(bestOf);
  const pairs = terms.slice(1).map(({ occurrences }, at) => closeness(terms[at]!.occurrences, occurrences));
  return {
    relations,
    frequency: mean((occurrences) => saturated(countOf(occurrences, textStart), words)),
    // The words of a lone term are side by side wherever it occurs.
    nearness: pairs.length === 0 ? relations : pairs.reduce((sum, each) => sum + each, 0) / pairs.length,
  };
}

export function ratingOf(
  { relations, frequency, nearness }: Factors,
  weights: readonly [number, number, number],
): number {
  const [a, b, c] = weights;
  return (a * relations + b * frequency + c * nearness) / (a + b + c);
}
