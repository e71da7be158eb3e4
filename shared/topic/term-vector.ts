import { idfOf } from "../lexicon/idf.ts";
import type { Word } from "../text/words.ts";

/** A text's weightiest terms. Only the ratios of the weights count. */
export type TermVector = [term: string, weight: number][];

const MOST_TERMS = 48;
/** Past this, a word's rarity in the dictionary says no more: names would outweigh the subject's own words. */
const MOST_IDF = 8;

/** By TF-IDF, in whole numbers. */
export function termVectorOf(words: Word[]): TermVector {
  const uses = new Map<string, { word: Word; count: number }>();
  for (const word of words) {
    if (word.isStopWord || /^(\d|[a-z]$)/.test(word.term)) continue;
    const known = uses.get(word.term);
    if (known) known.count++;
    else uses.set(word.term, { word, count: 1 });
  }
  const weighed = [...uses].map(([term, { word, count }]): TermVector[number] => [
    term,
    Math.ceil(Math.log1p(count) * Math.min(idfOf(word), MOST_IDF)),
  ]);
  return weighed.sort((a, b) => b[1] - a[1]).slice(0, MOST_TERMS);
}

/** As one string, which takes a tenth of the memory. */
export const packTerms = (vector: TermVector): string => vector.flat().join(" ");

export function unpackTerms(packed: string): TermVector {
  const parts = packed.split(" ");
  return Array.from({ length: parts.length >> 1 }, (_, at) => [parts[2 * at]!, Number(parts[2 * at + 1])]);
}
