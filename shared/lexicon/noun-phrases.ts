import { scanWords, type Word } from "../text/words.ts";
import type { PartOfSpeech } from "./dictionary.ts";
import { commonnessOf, type Sense, sensesOf } from "./senses.ts";

/** A run of adjectives and nouns that ends in a noun, or a noun that WordNet knows, such as "birds of prey". */
export interface NounPhrase {
  text: string;
  start: number;
  end: number;
  /** The nouns within it, as the text spells them. */
  nouns: string[];
}

interface Token {
  start: number;
  end: number;
  isStopWord: boolean;
  role: "noun" | "modifier" | "other";
}

/** Many nouns are commoner as verbs, such as "control" and "design". */
const LEAST_NOUN_SHARE = 0.15;
const LONGEST_COMPOUND = 3;

const commonnessIn = (senses: Sense[], pos: PartOfSpeech): number =>
  senses.reduce((sum, sense) => sum + (sense.pos === pos ? commonnessOf(sense) : 0), 0);

/** What a word is likely to be, by how often WordNet's tagged texts use it as each. One that it lacks is a name. */
export function roleOf({ folded, isStopWord }: Word): Token["role"] {
  if (isStopWord || /^((any|every|some)(thing|one|body)|[md]|ve|ll|re)$/.test(folded)) return "other";
  if (!/\p{L}/u.test(folded)) return "modifier";
  const senses = sensesOf(folded);
  if (senses.length === 0) return "noun";
  const noun = commonnessIn(senses, "noun");
  const adjective = commonnessIn(senses, "adjective");
  const other = commonnessIn(senses, "verb") + commonnessIn(senses, "adverb");
  // A form in -ing or -ed is counted with its verb, so the verb's count says nothing against it.
  if (noun > 0 && (folded.endsWith("ing") || noun >= Math.max(adjective, LEAST_NOUN_SHARE * other))) return "noun";
  return adjective > 0 && (folded.endsWith("ed") || adjective >= LEAST_NOUN_SHARE * other) ? "modifier" : "other";
}

/** An item of a list is used as a noun, as "commit" is in "locking, commit and rollback". */
const isListed = (text: string, start: number, end: number): boolean =>
  /[,:] $/.test(text.slice(0, start)) && /^(,| and | or |\.?$)/.test(text.slice(end));

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  scanWords(text, (word, start, end) => {
    const last = tokens.at(-1);
    // The parts of "lithium-ion", "Node.js" and "max_connections" make one name.
    if (last && /^[-_.]?$/.test(text.slice(last.end, start))) Object.assign(last, { end, role: "noun" });
    else {
      const isNamed = /^[A-Z]{2,}$/.test(text.slice(start, end)) || (!word.isStopWord && isListed(text, start, end));
      // A plural seldom stands before another noun, so in "databases cope" the second word is a verb.
      const isVerb =
        /[^isu]s $/.test(text.slice(0, start)) && last?.role === "noun" && sensesOf(word.folded, "verb").length > 0;
      const role = isNamed ? "noun" : isVerb ? "other" : roleOf(word);
      tokens.push({ start, end, isStopWord: word.isStopWord, role });
    }
  });
  const compoundAt = (at: number, length: number): boolean =>
    at + length <= tokens.length &&
    !tokens[at]!.isStopWord &&
    sensesOf(text.slice(tokens[at]!.start, tokens[at + length - 1]!.end), "noun").length > 0;
  for (let at = 0; at < tokens.length; at++) {
    let length = LONGEST_COMPOUND;
    while (length > 1 && !compoundAt(at, length)) length--;
    if (length > 1) tokens.splice(at, length, { ...tokens[at]!, end: tokens[at + length - 1]!.end, role: "noun" });
  }
  return tokens;
}

/** The noun phrases of a short text, in its order. */
export function nounPhrasesOf(text: string): NounPhrase[] {
  const runs: Token[][] = [];
  for (const token of tokensOf(text).filter(({ role }) => role !== "other")) {
    const last = runs.at(-1)?.at(-1);
    const goesOn =
      last && text.slice(last.end, token.start) === " " && (last.role === "modifier" || token.role === "noun");
    if (goesOn) runs.at(-1)!.push(token);
    else runs.push([token]);
  }
  return runs
    .filter((run) => run.at(-1)!.role === "noun")
    .map((run) => {
      const [start, end] = [run[0]!.start, run.at(-1)!.end];
      const nouns = run.filter(({ role }) => role === "noun").map((noun) => text.slice(noun.start, noun.end));
      return { text: text.slice(start, end), start, end, nouns };
    });
}
