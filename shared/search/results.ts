import type { PageType } from "../page/page.ts";

export type Explanation = { factor: string; detail: string; points: number }[];
export type Counts = { name: string; count: number }[];

export interface Hit {
  id: string;
  url: string | null;
  title: string;
  /** The best part of the page, if it has an anchor: the path of its headings, and an address that opens there. */
  section?: { title: string; url: string };
  /** Plain text, from that part. */
  snippet: string;
  /** The start and end of each query word in `snippet`. */
  highlights: [number, number][];
  /** As YYYY-MM-DD. */
  published: string | null;
  type: PageType;
  /** Such as "de". */
  language: string | null;
  /** When it was first indexed, in epoch milliseconds. */
  storedAt: number;
  hasCopy: boolean;
  /** Whether its site no longer serves it. */
  gone: boolean;
  score: number;
  /** With `summaries`. */
  summary?: string;
  /** With `passages`: up to 1,500 characters of the best section, where they start in the main text, and whether they are all of it. */
  passage?: { text: string; offset: number; whole: boolean };
  /** With `explain`: the parts of the score, which add up to it. */
  explanation?: Explanation;
}

export interface Ambiguity {
  word: string;
  senses: { key: string; gloss: string; count: number }[];
}

export interface Results {
  total: number;
  /** Whether `total` is an estimate. */
  estimated: boolean;
  /** How many near-duplicates of hits were left out; at least so many if `estimated`. See them with duplicates=true. */
  omitted?: number;
  hits: Hit[];
  /** The query that these results are for, if it is not the one given. Insist on that with exact=true. */
  corrected?: string;
  /** The query with the likeliest word in place of each that no page has, however doubtful. */
  didYouMean?: string;
  /** With `counts`. Narrow to one with type:NAME in the query. */
  types?: Counts;
  /** With `counts`. Narrow to one with site:NAME in the query. */
  sites?: Counts;
  /** With `counts`. Narrow to one with lang:NAME in the query. */
  languages?: Counts;
  /** With `clusters`. Narrow to one with cluster=NAME. */
  clusters?: Counts;
  /** With `senses`. Narrow to one with sense=KEY. */
  ambiguous?: Ambiguity[];
}

/** Of a search in all topics at once. */
export interface AllResults extends Omit<Results, "clusters" | "ambiguous"> {
  hits: (Hit & { topic: string })[];
  /** With `counts`. A page that several topics hold counts in each. */
  topics?: Counts;
}
