import { LRUCache } from "lru-cache";
import { STEMMERS } from "./stemmers.ts";
import { fold, SIX_BITS, type Visit, type Word, WordScanner, wordTable } from "./words.ts";

/*
 * A page's words are indexed by the stemmer of its language. Those stems carry a tag, as in "haus:de", so that the
 * German stem of "poster" does not find the English "post". A query's language is unknown, so its term for a word
 * stands for one term in each of the topic's languages.
 */

/** No term of an index holds this. */
const OR = "\n";

/** One term that stands for several. */
export const anyOf = (terms: Iterable<string>): string => [...new Set(terms)].join(OR);
export const isCompound = (term: string): boolean => term.includes(OR);
export const alternativesOf = (term: string): string[] => term.split(OR);

/** The marker that follows each of a term's alternatives in the index, such as "oil link". */
export const markerOf = (term: string, kind: string): string => `${term.replaceAll(OR, ` ${kind}${OR}`)} ${kind}`;

/** The language whose stemmer serves this one. The empty name stands for English, which also serves all that have none. */
export const stemmerOf = (language = ""): string => (STEMMERS.has(language) ? language : "");

/** These stemmers take up to a tenth of a millisecond a word. */
const stems = new LRUCache<string, string>({ max: 100_000 });

export function termIn({ folded, term }: Word, language = ""): string {
  const stem = STEMMERS.get(language);
  if (!stem) return term;
  const key = `${folded}:${language}`;
  let known = stems.get(key);
  if (known === undefined) {
    known = `${(/^[a-zа-я]{3,}$/.test(folded) && fold(stem(folded))) || folded}:${language}`;
    stems.set(key, known);
  }
  return known;
}

const tagOf = (term: string): string => (term.at(-3) === ":" ? term.slice(-2) : "");

/** The term that finds a word in pages of any of these languages. */
export const termAcross = (word: Word, languages: string[]): string =>
  languages.some(stemmerOf) ? anyOf(languages.map((language) => termIn(word, language))) : word.term;

/** Those of a query's terms that a page of that language can have. */
export function termsFor(terms: string[], language?: string): Set<string> {
  const stemmer = stemmerOf(language);
  const own = new Set<string>();
  for (const term of terms) {
    for (const each of isCompound(term) ? alternativesOf(term) : [term]) if (tagOf(each) === stemmer) own.add(each);
  }
  return own;
}

/** How every word with this term starts. An English stem ends in at most two letters that its word lacks. */
const startOf = (term: string): string => term.slice(0, tagOf(term) ? 1 : Math.max(term.length - 2, 1));

function startsWith({ text, start }: WordScanner, letters: string): boolean {
  for (let at = 0; at < letters.length; at++)
    if (SIX_BITS[text.charCodeAt(start + at)] !== SIX_BITS[letters.charCodeAt(at)]) return false;
  return true;
}

/** Calls `visit` for each word whose term is one of `terms`, which `termsFor` gave. Most fail by their first letters. */
export function findWords(text: string, terms: ReadonlySet<string>, visit: Visit): void {
  const table = wordTable();
  const starts: string[] = [];
  let language = "";
  for (const term of terms) {
    starts.push(startOf(term));
    language = tagOf(term);
  }
  for (const scanner = new WordScanner(text); scanner.next(); ) {
    let mayBe = !scanner.isPacked;
    for (let at = 0; at < starts.length && !mayBe; at++) mayBe = startsWith(scanner, starts[at]!);
    if (!mayBe) continue;
    const word = table.words[table.numberOf(scanner)]!;
    const term = termIn(word, language);
    if (terms.has(term)) visit(term === word.term ? word : { ...word, term }, scanner.start, scanner.end);
  }
}
