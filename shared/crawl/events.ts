import type { Copy } from "../page/copy.ts";

/** Why a URL gave no search result. */
export type Skip =
  | "off-topic"
  | "noindex"
  | "duplicate"
  | "redirect"
  | "robots"
  | "network-guard"
  | "size-limit"
  | "content-type"
  | "unreadable"
  | "failed"
  | "out-of-scope"
  | "trap";

/** Links that a seed list, a page or a sitemap led to. */
export interface Found {
  kind: "found";
  urls: string[];
  role: "page" | "sitemap";
  /** The crawl's score of the page that links to them. */
  score: number;
  /** How many off-topic pages lie in a row before them. */
  offTopicRun: number;
  depth: number;
  /** Which seed's branch they are on. */
  seed: number;
}

export interface Visited {
  kind: "visited";
  url: string;
  outcome: "indexed" | "sitemap" | Skip;
  detail?: string;
  /** For a page that was read. */
  page?: { similarity: number; digest: string; copy: Copy; at: number };
}

export interface Postponed {
  kind: "postponed";
  url: string;
  until: number;
}

/** A lane is the sum of its events, which are what it stores. */
export type LaneEvent = Found | Visited | Postponed;
