import type { Word } from "../text/words.ts";

/** A page's commonest terms, as a vector of length 1. */
export type TermVector = [term: string, weight: number][];

const MOST_TERMS = 40;

export function termVectorOf(words: Word[]): TermVector {
  const counts = new Map<string, number>();
  for (const { term, isStopWord } of words) {
    if (!isStopWord && term.length > 2) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_TERMS);
  const length = Math.sqrt(commonest.reduce((sum, [, count]) => sum + count, 0));
  return commonest.map(([term, count]) => [term, Number((Math.sqrt(count) / length).toFixed(3))]);
}

/** The cosine between a page and the nearest of some others. */
export function nearest(page: TermVector, others: TermVector[]): number {
  const weights = new Map(page);
  const cosine = (other: TermVector): number =>
    other.reduce((sum, [term, weight]) => sum + weight * (weights.get(term) ?? 0), 0);
  return Math.max(0, ...others.map(cosine));
}
