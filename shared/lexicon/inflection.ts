/// <reference path="./wink-lexicon.d.ts" />
import adjectives from "wink-lexicon/src/wn-adjective-exceptions.js";
import nouns from "wink-lexicon/src/wn-noun-exceptions.js";
import verbs from "wink-lexicon/src/wn-verb-exceptions.js";
import type { PartOfSpeech } from "./dictionary.ts";

const IRREGULAR = { noun: nouns, verb: verbs, adjective: adjectives, adverb: undefined };

/** The rules of WordNet's own morphy: an ending, and what may stand in its place. */
const ENDINGS: Record<PartOfSpeech, [RegExp, string][]> = {
  noun: [
    [/(?<=\w[^s])s$/, ""],
    [/(?<=[sxzo]|[cs]h)es$/, ""],
    [/men$/, "man"],
    [/ies$/, "y"],
  ],
  verb: [
    [/(?<=\w[^s])s$/, ""],
    [/ies$/, "y"],
    [/(?<=\w\w)(ed|ing)$/, "e"],
    [/(?<=\w\w)(es|ed|ing)$/, ""],
  ],
  adjective: [
    [/(?<=\w{3})(er|est)$/, ""],
    [/(?<=\w{3})(er|est)$/, "e"],
  ],
  adverb: [],
};

/** What a word in lower case might be an inflection of, likeliest first. Most guesses are not words. */
export function baseForms(word: string, pos: PartOfSpeech): string[] {
  const irregular = IRREGULAR[pos]?.[word];
  const regular = ENDINGS[pos].filter(([ending]) => ending.test(word)).map(([ending, by]) => word.replace(ending, by));
  return irregular ? [irregular, ...regular] : regular;
}

/** Such as "went" and "taken", which stemming cannot tie to their verbs. */
export const irregularVerbForms = (): string[] =>
  Object.keys(verbs).filter((form) => /^[a-z]+(?<!ed|ing|s)$/.test(form));

let plurals: Map<string, string> | undefined;

/** "mice" for "mouse", and "mountain wolves" for "mountain wolf": the plurals that stemming cannot tie to their noun. */
export function irregularPlural(noun: string): string | undefined {
  plurals ??= new Map(Object.entries(nouns).map(([plural, singular]) => [singular!, plural]));
  const start = noun.lastIndexOf(" ") + 1;
  const last = noun.slice(start).toLowerCase();
  const plural = plurals.get(last) ?? (/(?<!hu|ger|ro)man$/.test(last) ? last.replace(/man$/, "men") : undefined);
  return plural && noun.slice(0, start) + plural;
}
