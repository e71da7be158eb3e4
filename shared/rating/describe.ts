import type { Sense } from "../lexicon/senses.ts";
import { synsetOf } from "../lexicon/synset.ts";
import type { Meaning } from "./meaning.ts";

export interface SenseDescription extends Pick<Sense, "key" | "pos"> {
  /** Its place among the word's senses, which may be given instead of the key. */
  number: number;
  gloss: string;
  synonyms: string[];
  examples: string[];
}

export interface MeaningDescription extends Pick<Meaning, "term" | "origin"> {
  senses: (SenseDescription & { wanted: boolean })[];
}

/** A sense as people choose it. `at` is its index among the word's senses. */
export function describeSense({ key, pos, lemma, synset }: Sense, at: number): SenseDescription {
  const { gloss, words, examples } = synsetOf(synset);
  return { key, number: at + 1, pos, gloss, synonyms: words.filter((word) => word.toLowerCase() !== lemma), examples };
}

export function describeMeaning({ term, origin, senses, wanted }: Meaning): MeaningDescription {
  return {
    term,
    origin,
    senses: senses.map((sense, at) => ({ ...describeSense(sense, at), wanted: wanted.has(sense) })),
  };
}
