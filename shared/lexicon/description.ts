import { termsOf, wordsOf } from "../text/words.ts";
import { idfOf } from "./idf.ts";
import { type NounPhrase, nounPhrasesOf } from "./noun-phrases.ts";
import { sensesOf } from "./senses.ts";
import { synsetOf } from "./synset.ts";

interface Lists {
  defining: string[];
  positive: string[];
  negative: string[];
}

const MOST_TERMS = 12;
const LONGEST_TERM = 60;
/** A word with a lower IDF, such as "system", says too little outside its phrase. */
const RARE_IDF = 5.5;
/** WordNet's category of news, articles, guides and the like. */
const COMMUNICATION = 10;
/** From such a word to the end of its sentence, a description says what is not wanted. */
const UNWANTED =
  /\b(?:not(?! only| just)|except|excluding|rather than|nothing (?:on|about))\b.*?(?:[.;)](?=\s|$)|$)/gis;

const keyOf = (term: string): string => termsOf(term).join(" ");
const rarityOf = (term: string): number => wordsOf(term).reduce((sum, word) => sum + idfOf(word), 0);

/** In "recent news about tankers", the news is not the subject. */
function isPreamble(text: string, { nouns, end }: NounPhrase): boolean {
  const [sense] = sensesOf(nouns.at(-1)!, "noun");
  const isWriting = sense !== undefined && synsetOf(sense.synset).category === COMMUNICATION;
  const rest = text.slice(end).replace(/^,? (and|or) \w+/, "");
  return /^ (about|regarding|concerning|related to)\b/i.test(rest) || (isWriting && /^ (on|that|which)\b/i.test(rest));
}

/** The phrases in the text's order, since a subject is named first. With `parts`, their nouns follow, rarest first. */
function phrasesIn(text: string, parts: boolean): string[] {
  const all = nounPhrasesOf(text);
  const subjects = all.filter((phrase) => !isPreamble(text, phrase));
  const phrases = subjects.length > 0 ? subjects : all;
  const nouns = parts ? phrases.flatMap(({ nouns }) => nouns).sort((a, b) => rarityOf(b) - rarityOf(a)) : [];
  const rare = nouns.filter((noun) => rarityOf(noun) >= RARE_IDF);
  return [...phrases.map(({ text }) => text), ...rare].filter(({ length }) => length <= LONGEST_TERM);
}

/** The terms in a description's own words, the most important first. */
export function termsOfDescription(description: string): Omit<Lists, "defining"> {
  const text = description.replace(/\s+/g, " ");
  const seen = new Set<string>();
  const distinct = (terms: string[]): string[] =>
    terms.filter((term) => !seen.has(keyOf(term)) && seen.add(keyOf(term))).slice(0, MOST_TERMS);
  return {
    positive: distinct(phrasesIn(text.replace(UNWANTED, ";"), true)),
    negative: distinct(phrasesIn(text.match(UNWANTED)?.join(";") ?? "", false)),
  };
}

/** A topic that has only a description takes its terms from that. Any other is returned as it is. */
export function withDescribedTerms<Topic extends Lists & { description?: string }>(topic: Topic): Topic {
  if (!topic.description || topic.defining.length + topic.positive.length > 0) return topic;
  const { positive, negative } = termsOfDescription(topic.description);
  const unwanted = new Set(topic.negative.map(keyOf));
  const isNew = (term: string): boolean => !unwanted.has(keyOf(term));
  return { ...topic, positive: positive.filter(isNew), negative: [...topic.negative, ...negative.filter(isNew)] };
}
