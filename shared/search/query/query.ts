import type { PageType } from "../../page/page.ts";

/** Terms that stand in a row. Most are of one term. */
export type Phrase = string[];

/** One thing that a query asks for: a word, a phrase, or several joined by OR. */
export interface Clause {
  /** As typed. */
  text: string;
  /** A page has the clause if it has any of these. */
  forms: { phrase: Phrase; inTitle: boolean }[];
  /** A page matches by having every `required` clause or, if there is none, any `wanted` one. A `minor` one only scores. */
  need: "required" | "wanted" | "minor" | "excluded";
}

/** A page passes if it is one of `any`, when there are any, and none of `none`. */
export interface Choice<Value> {
  any: Value[];
  none: Value[];
}

export interface Filters {
  sites: Choice<string>;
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
}

export const noFilters = (): Filters => ({ sites: { any: [], none: [] }, types: { any: [], none: [] } });

export const soughtClauses = (clauses: Clause[]): Clause[] => clauses.filter(({ need }) => need !== "excluded");

/** Those that say what the query is about. */
export const contentClauses = (clauses: Clause[]): Clause[] =>
  clauses.filter(({ need }) => need === "wanted" || need === "required");

export const contentTerms = ({ clauses }: Query): Set<string> =>
  new Set(contentClauses(clauses).flatMap(({ forms }) => forms.flatMap(({ phrase }) => phrase)));

export const withEveryWord = (clauses: Clause[]): Clause[] =>
  clauses.map((clause) => (clause.need === "wanted" ? { ...clause, need: "required" } : clause));

/** With no word and no filter. */
export const isEmpty = ({ clauses, filters: { sites, types, published } }: Query): boolean =>
  !published && [clauses, sites.any, sites.none, types.any, types.none].every((list) => list.length === 0);
