import * as z from "zod";
import { PARTS_OF_SPEECH } from "../lexicon/dictionary.ts";
import type { Sense } from "../lexicon/senses.ts";
import { synsetOf } from "../lexicon/synset.ts";
import { type Meaning, ORIGINS } from "./meaning.ts";

export const senseSchema = z.object({
  key: z.string(),
  number: z.number().describe("Its place among the word's senses, which may be given instead of the key"),
  pos: z.enum(PARTS_OF_SPEECH),
  gloss: z.string(),
  synonyms: z.array(z.string()),
  examples: z.array(z.string()),
});
export type SenseDescription = z.output<typeof senseSchema>;

export const meaningSchema = z.object({
  term: z.string(),
  origin: z.enum(ORIGINS),
  senses: z.array(senseSchema.extend({ wanted: z.boolean() })),
});
export type MeaningDescription = z.output<typeof meaningSchema>;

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
