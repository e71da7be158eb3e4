import type { PageType } from "../../page/page.ts";
import { termsFor } from "../../text/terms.ts";
import type { Site } from "./sites.ts";

/** Terms that stand in a row. Most are of one term. */
export type Phrase = string[];

export interface Form {
  phrase: Phrase;
  inTitle: boolean;
  /** The last word or name as typed, if it stands for all that start with it. `withPrefixes` finds them. */
  prefix?: string;
  /** The commonest word or name that its prefix stands for. */
  completion?: string;
}

/** One thing that a query asks for: a word, a phrase, or several joined by OR. */
export interface Clause {
  /** As typed. */
  text: string;
  /** A page has the clause if it has any of these. */
  forms: Form[];
  /** Of a single word: see `Word`. */
  accents?: string;
  /** A page matches by having every `required` clause or, if there is none, any `wanted` one. A `minor` one only scores. */
  need: "required" | "wanted" | "minor" | "excluded";
}

/** A word or name that is sought, for checking its spelling. */
export interface TypedWord {
  clause: Clause;
  /** Where it stands in the query's text. */
  start: number;
  /** In quotes or after a plus, so that it is never corrected. */
  isInsisted: boolean;
}

/** A page passes if it is one of `any`, when there are any, and none of `none`. */
export interface Choice<Value> {
  any: Value[];
  none: Value[];
}

export interface Filters {
  sites: Choice<Site>;
  languages: Choice<string>;
  types: Choice<PageType>;
  /** In days since 1970: from the first, up to but excluding the second. */
  published?: [from: number, before: number];
  storedAfter?: number;
  /** Leaves out this document and its near-duplicates. */
  unlike?: number;
}

export interface Query {
  /** Its words as typed, without operators. */
  text?: string;
  /** In the order typed. */
  clauses: Clause[];
  /** Keywords are all meant, so pages with all of them come first. Prose only describes what is wanted. */
  style: "keywords" | "prose";
  filters: Filters;
  words?: TypedWord[];
  /** The most wanted first. */
  readerLanguages?: string[];
  /** Each near-duplicate is a hit of its own. */
  keepsDuplicates?: boolean;
}

export const noFilters = (): Filters => ({
  sites: { any: [], none: [] },
  languages: { any: [], none: [] },
  types: { any: [], none: [] },
});

/** The same for clauses that find the same pages. */
export const keyOf = ({ forms }: Clause): string =>
  forms.map(({ phrase, inTitle }) => (inTitle ? ":" : "|") + phrase.join(" ")).join("");

export const soughtClauses = (clauses: Clause[]): Clause[] => clauses.filter(({ need }) => need !== "excluded");

/** Those that say what the query is about. */
export const contentClauses = (clauses: Clause[]): Clause[] =>
  clauses.filter(({ need }) => need === "wanted" || need === "required");

/** As a page of that language has them. */
export function contentTerms({ clauses }: Query, language?: string): Set<string> {
  // Every hit needs these, and `flatMap` is slow.
  const terms: string[] = [];
  for (const { forms } of contentClauses(clauses)) for (const { phrase } of forms) terms.push(...phrase);
  return termsFor(terms, language);
}

export const withEveryWord = (clauses: Clause[]): Clause[] =>
  clauses.map((clause) => (clause.need === "wanted" ? { ...clause, need: "required" } : clause));

export const hasChoice = ({ any, none }: Choice<unknown>): boolean => any.length + none.length > 0;

/** With no word and no filter. */
export const isEmpty = ({ clauses, filters: { sites, languages, types, published } }: Query): boolean =>
  !published && clauses.length === 0 && ![sites, languages, types].some(hasChoice);
