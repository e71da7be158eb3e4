import { sizeOf } from "../index/postings.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { Refusal } from "../text/refusal.ts";
import { termIn } from "../text/terms.ts";
import { scanWords } from "../text/words.ts";
import { keyOfPublicId } from "./file-names.ts";
import { type Clause, type Query, withEveryWord } from "./query/query.ts";
import { rarity } from "./ranking/scores.ts";
import { termList } from "./ranking/terms.ts";
import { openingOf } from "./vectors.ts";

/** Of the page's commonest words, so many are looked up, and those with the highest TF-IDF are searched for. */
const WORDS_WEIGHED = 60;
const WORDS_SOUGHT = 20;

export function findPage(index: Snapshot, id: string): number {
  const document = index.find(id) ?? index.find(id, keyOfPublicId(id));
  if (document === undefined) throw new Refusal(`This topic has no page with the id "${id}".`, "not-found");
  return document;
}

/** The query for pages that are like one page and match all of `within`. */
export async function similarQuery(index: Snapshot, id: string, within: Query): Promise<Query> {
  const document = findPage(index, id);
  const words = new Map<string, { text: string; count: number }>();
  scanWords(openingOf(await index.stored(document)), (word) => {
    const { folded, isStopWord } = word;
    const term = termIn(word, index.languageOf(document));
    if (!isStopWord) words.set(term, { text: folded, count: (words.get(term)?.count ?? 0) + 1 });
  });
  const commonest = [...words].sort((a, b) => b[1].count - a[1].count).slice(0, WORDS_WEIGHED);
  const weighed = await Promise.all(
    commonest.map(async ([term, { text, count }]) => {
      const size = sizeOf(await termList(index, term));
      const clause: Clause = { text, forms: [{ phrase: [term], inTitle: false }], need: "wanted" };
      return { clause, weight: size > 1 ? Math.sqrt(count) * rarity(size, index.size) : 0 };
    }),
  );
  const weightiest = weighed.sort((a, b) => b.weight - a.weight).slice(0, WORDS_SOUGHT);
  return {
    clauses: [...withEveryWord(within.clauses), ...weightiest.map(({ clause }) => clause)],
    style: "prose",
    keepsDuplicates: within.keepsDuplicates,
    filters: { ...within.filters, unlike: document },
  };
}
