import { isMarker } from "../../index/markers.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { entriesFrom, termOf } from "../../index/term-reader.ts";
import { alternativesOf, anyOf, termAcross } from "../../text/terms.ts";
import { fold, wordsOf } from "../../text/words.ts";
import { findSpellings } from "../spelling/vocabulary.ts";
import type { Form, Query } from "./query.ts";

/** A prefix stands for at most so many terms, the commonest, since each is a list to read. */
const MOST_TERMS = 300;

async function termsStarting(index: Snapshot, start: string): Promise<string[]> {
  const sizes = new Map<string, number>();
  for (const found of (await Promise.all(index.segments.map((segment) => entriesFrom(segment, start)))).flat()) {
    const term = termOf(found);
    if (!isMarker(term)) sizes.set(term, (sizes.get(term) ?? 0) + found.block.size(found.entry));
  }
  return [...sizes].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([term]) => term);
}

/** The index has every term, but "configurati" is longer than its stem, which only the vocabulary leads to. */
async function expand(index: Snapshot, form: Form): Promise<Form> {
  const { phrase, inTitle, prefix } = form;
  if (prefix === undefined) return form;
  const name = fold(prefix);
  const words = wordsOf(prefix);
  const [spellings, terms] = await Promise.all([
    findSpellings([index], (folded) => folded.startsWith(name)),
    termsStarting(index, words.at(-1)!.folded),
  ]);
  const spelled = spellings.slice(0, MOST_TERMS).flatMap(({ text }) => wordsOf(text)[words.length - 1] ?? []);
  const known = spelled.flatMap((word) => alternativesOf(termAcross(word, index.languages)));
  const endings = [...new Set([...known, ...terms])].slice(0, MOST_TERMS * index.languages.length);
  return {
    phrase: phrase.with(-1, anyOf([...alternativesOf(phrase.at(-1)!), ...endings])),
    inTitle,
    completion: spellings[0]?.text,
  };
}

/** The query with each prefix standing for the words of this index that start with it. */
export async function withPrefixes(index: Snapshot, query: Query): Promise<Query> {
  if (!query.clauses.some(({ forms }) => forms.some(({ prefix }) => prefix))) return query;
  const clauses = query.clauses.map(async (clause) => ({
    ...clause,
    forms: await Promise.all(clause.forms.map((form) => expand(index, form))),
  }));
  return { ...query, clauses: await Promise.all(clauses) };
}
