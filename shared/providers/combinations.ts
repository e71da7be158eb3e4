/** The places in a list of the terms that one query uses, in rising order. */
export type Combination = number[];

export const firstOfSize = (size: number): Combination => Array.from({ length: size }, (_, place) => place);

/** Stopford's order: ABC, AB, AC, BC, A, B, C. Empty after the last. */
export function nextCombination(picks: Combination, terms: number): Combination {
  const movable = picks.findLastIndex((place, at) => place < terms - picks.length + at);
  if (movable < 0) return firstOfSize(picks.length - 1);
  return picks.map((place, at) => (at < movable ? place : picks[movable]! + 1 + at - movable));
}
