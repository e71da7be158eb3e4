import { pack, unpack } from "./packing.ts";

/** Words as pages spell them, folded but not stemmed, and how often. Corrections and completions come from it. */
export type Vocabulary = [spelling: string, count: number][];

/** The words that this leaves out of a large segment occur only a few times, and many are slips themselves. */
const MOST_WORDS = 30_000;

/** Keeps the commonest words, in alphabetical order. */
export function packVocabulary(vocabulary: Vocabulary): Uint8Array {
  const words = vocabulary.filter(([spelling]) => spelling.length > 1 && !/^\d+$/.test(spelling));
  const kept = words.length > MOST_WORDS ? words.sort((a, b) => b[1] - a[1]).slice(0, MOST_WORDS) : words;
  const lines = kept.map(([spelling, count]) => `${spelling}\t${count}`);
  return pack(lines.sort().join("\n"));
}

export function unpackVocabulary(bytes: Uint8Array): Vocabulary {
  return Array.from(
    unpack(bytes)
      .toString()
      .matchAll(/(.+)\t(\d+)/g),
    ([, spelling, count]) => [spelling!, Number(count)],
  );
}

export function joinVocabularies(vocabularies: Vocabulary[]): Vocabulary {
  const counts = new Map<string, number>();
  for (const vocabulary of vocabularies) {
    for (const [spelling, count] of vocabulary) counts.set(spelling, (counts.get(spelling) ?? 0) + count);
  }
  return [...counts];
}
