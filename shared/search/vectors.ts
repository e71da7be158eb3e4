import { Numbering } from "../index/numbering.ts";
import { scanWords } from "../text/words.ts";

/** A text as weighted terms, of length 1. */
export interface Vector {
  terms: number[];
  weights: number[];
}

/** A page says what it is about at its start. */
export const openingOf = ({ title, text }: { title: string; text: string }): string =>
  `${title}\n${text.slice(0, 3000)}`;

/**
 * TF-IDF vectors of a few texts, and the terms that they number. A word's rarity is taken among these texts alone:
 * that needs no store, and marks down what all the results of one query share.
 */
export function vectorsOf(texts: string[]): { vectors: Vector[]; terms: string[] } {
  const numbering = new Numbering<string>();
  const holders: number[] = [];
  const counts: number[] = [];
  const vectors = texts.map((text): Vector => {
    const terms: number[] = [];
    scanWords(text, ({ term, isStopWord }) => {
      if (isStopWord) return;
      const number = numbering.numberOf(term);
      counts[number] = (counts[number] ?? 0) + 1;
      if (counts[number] === 1) terms.push(number);
    });
    const weights = terms.map((number) => 1 + Math.log(counts[number]!));
    for (const number of terms) {
      holders[number] = (holders[number] ?? 0) + 1;
      counts[number] = 0;
    }
    return { terms, weights };
  });
  // The root, because so few texts overstate the rarity of a word that only one of them has.
  const rarities = holders.map((count) => Math.sqrt(Math.log((texts.length + 1) / count)));
  for (const vector of vectors) {
    const weights = vector.weights.map((weight, at) => weight * rarities[vector.terms[at]!]!);
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    vector.weights = weights.map((weight) => weight / length);
  }
  return { vectors, terms: numbering.values };
}

export function addTo(sum: Float64Array, { terms, weights }: Vector, times = 1): void {
  for (let at = 0; at < terms.length; at++) sum[terms[at]!]! += times * weights[at]!;
}

export function dot(sum: Float64Array, { terms, weights }: Vector): number {
  let product = 0;
  for (let at = 0; at < terms.length; at++) product += sum[terms[at]!]! * weights[at]!;
  return product;
}
