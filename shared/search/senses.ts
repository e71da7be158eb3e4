import type { Document } from "../index/document.ts";
import { senseByKey, sensesOf } from "../lexicon/senses.ts";
import { findSense } from "../rating/meaning.ts";
import { dividingSenses, senseFilter } from "../rating/narrow.ts";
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

/** The query's words whose senses divide these pages. `countOf` tells how many results choosing a sense gives. */
export async function ambiguitiesOf(
  query: Query,
  pages: Document[],
  countOf: (passes: (page: Document) => boolean) => Promise<number>,
): Promise<Ambiguity[]> {
  const texts = pages.map(wordsOfPage);
  const typed = wordsTyped(query);
  const ambiguities: Ambiguity[] = [];
  for (const word of typed.slice(0, MOST_WORDS_OFFERED)) {
    const senses: Ambiguity["senses"] = [];
    for (const { key, gloss } of dividingSenses(word, texts, typed.join(" "))) {
      senses.push({ key, gloss, count: await countOf(senseTest(query, [key])) });
    }
    if (senses.length > 0) ambiguities.push({ word, senses });
  }
  return ambiguities;
}
