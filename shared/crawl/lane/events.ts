import type { Copy } from "../../page/copy.ts";
import type { Similarity } from "../../topic/similarity.ts";
import type { PageFeatures } from "../links/page-features.ts";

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
  | "gone"
  | "out-of-scope"
  | "trap";

/** How a URL was reached. */
export interface Path {
  /** A listing is a sitemap or a feed. */
  role: "page" | "listing";
  /** The crawl's score of the page that links to it. */
  score: number;
  /** How many off-topic pages lie in a row before it. */
  offTopicRun: number;
  /** 0 for a seed. */
  depth: number;
  /** Which seed's branch it is on. */
  seed: number;
}

export interface Found extends Path {
  kind: "found";
  urls: string[];
  /** What the lane that found the links thought of each, when that was another lane. */
  priorities?: number[];
}

/** What is kept of a page that was read. */
export interface StoredPage {
  copy: Copy;
  similarity: Similarity;
  /** Which terms and marks it was scored by. */
  scoring: string;
  /** The same for pages with the same words. */
  digest: string;
  /** The same for pages that differ only in their dates and in the ids of their URLs. */
  skeleton: number;
  /** What the X-Robots-Tag header said, which the copy cannot tell. */
  robots?: string;
  /** The id of its document, while it has one in the index. */
  document?: string;
  firstAt: number;
}

/** When a URL was last asked for, and how to ask whether it has changed. */
export interface Freshness {
  at: number;
  /** How many times the topic's refresh interval is halved for this URL, because it keeps changing. */
  haste: number;
  etag?: string;
  lastModified?: string;
}

export interface Visited {
  kind: "visited";
  url: string;
  outcome: "indexed" | "listing" | Skip;
  detail?: string;
  /** Where a redirect leads. */
  to?: string;
  page?: StoredPage;
  freshness: Freshness;
  /** Only in the journal: the link model takes them in, and the lane does not keep them. */
  features?: PageFeatures;
}

/** A URL was asked for again and had nothing new. */
export interface Checked {
  kind: "checked";
  url: string;
  freshness: Freshness;
}

export interface Postponed {
  kind: "postponed";
  url: string;
  until: number;
}

/** A lane is the sum of its events, which are what it stores. */
export type LaneEvent = Found | Visited | Checked | Postponed;
