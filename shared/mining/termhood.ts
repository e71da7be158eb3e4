import { roleOf } from "../lexicon/noun-phrases.ts";
import { sensesOf } from "../lexicon/senses.ts";
import { type Word, wordsOf } from "../text/words.ts";

/** A noun that WordNet's tagged texts use this often is half as likely to be a term as one that they never use. */
const EVERYDAY_USES = 40;
/** The termhood below which a word is everyday English: just above that of "example". */
export const EVERYDAY = 0.4;

/** An adjective is a subject's own only if it is rare, and a verb or adverb seldom even then. Chosen on manuals. */
function usesOf(word: Word): number {
  const uses = sensesOf(word.folded).reduce((sum, { uses }) => sum + uses, 0);
  return { noun: uses, modifier: 8 * uses, other: 8 * uses + EVERYDAY_USES }[roleOf(word)];
}

/** From 0 to 1: how much a word or phrase reads like the name of something, and not like everyday English. */
export function termhoodOf(spelling: string): number {
  const words = wordsOf(spelling);
  // "Bird of prey" is a name, and "inside a transaction" a piece of a sentence.
  if (words.some(({ isStopWord }) => isStopWord) && sensesOf(spelling, "noun").length === 0) return 0;
  const uses = words.filter(({ isStopWord }) => !isStopWord).map((word) => 1 + usesOf(word));
  return 1 / (1 + Math.sqrt(Math.min(...uses) * Math.max(...uses)) / EVERYDAY_USES);
}
