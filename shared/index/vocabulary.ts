import { decode } from "../ports/records.ts";
import { pack, unpack } from "./packing.ts";

/** Words as pages spell them, folded but not stemmed, and how often. A word may be listed more than once. */
export type Vocabulary = [spelling: string, count: number][];

/** The words that this leaves out of a large segment occur only a few times, and many are slips themselves. */
const MOST_WORDS = 30_000;

/** Keeps the commonest words, which corrections and completions come from. */
export function packVocabulary(vocabulary: Vocabulary): Uint8Array {
  const counts = new Uint32Array(vocabulary.map(([, count]) => count)).sort();
  const tooRare = counts[counts.length - MOST_WORDS - 1] ?? 0;
  const kept = vocabulary.filter(([spelling, count]) => count > tooRare && spelling.length > 1 && /\D/.test(spelling));
  return pack(JSON.stringify([kept.map(([spelling]) => spelling), kept.map(([, count]) => count)]));
}

export function unpackVocabulary(bytes: Uint8Array): Vocabulary {
  const [spellings, counts] = decode<[string[], number[]]>(unpack(bytes));
  return spellings.map((spelling, at) => [spelling, counts[at]!]);
}

export function joinVocabularies(vocabularies: Vocabulary[]): Vocabulary {
  const counts = new Map<string, number>();
  for (const vocabulary of vocabularies) {
    for (const [spelling, count] of vocabulary) counts.set(spelling, (counts.get(spelling) ?? 0) + count);
  }
  return [...counts];
}
