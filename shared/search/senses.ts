import type { Document } from "../index/document.ts";
import { senseByKey, sensesOf } from "../lexicon/senses.ts";
import { findSense } from "../rating/meaning.ts";
import { senseFilter, sensesIn } from "../rating/narrow.ts";
import { Refusal } from "../text/refusal.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { contentClauses, type Query } from "./query/query.ts";
import type { Ambiguity } from "./results.ts";

/** A page's sense of a word is judged on this many characters. */
const OPENING = 10_000;
const MOST_WORDS_OFFERED = 4;

const wordsOfPage = ({ title, text }: Document): Word[] => wordsOf(`${title}\n${text.slice(0, OPENING)}`);

const wordsTyped = ({ clauses }: Query): string[] => [
  ...new Set(contentClauses(clauses).map(({ text }) => text.toLowerCase())),
];

/** Tells whether a page may mean the query's words in the chosen senses. Several senses of one word are alternatives. */
export function senseTest(query: Query, choices: string[]): (page: Document) => boolean {
  const typed = wordsTyped(query);
  const byWord = new Map<string, string[]>();
  for (const choice of choices) {
    const word = typed.find((each) => findSense(sensesOf(each), choice)) ?? senseByKey(choice)?.lemma;
    if (!word)
      throw new Refusal(`${choice} is not a sense of any word of the query. See them with: vortal senses WORD`);
    byWord.set(word, [...(byWord.get(word) ?? []), choice]);
  }
  const filters = [...byWord].map(([word, chosen]) => senseFilter(word, chosen, typed.join(" ")));
  return (page) => {
    const words = wordsOfPage(page);
    return filters.every((passes) => passes(words));
  };
}

/** The query's words that these pages use in more than one sense. */
export function ambiguitiesOf(query: Query, pages: Document[]): Ambiguity[] {
  const texts = pages.map(wordsOfPage);
  return wordsTyped(query)
    .slice(0, MOST_WORDS_OFFERED)
    .map((word) => ({
      word,
      senses: sensesIn(word, texts).map(({ key, gloss, texts }) => ({ key, gloss, count: texts })),
    }))
    .filter(({ senses }) => senses.length > 1);
}
