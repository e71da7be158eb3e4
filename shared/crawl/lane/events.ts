import type { Copy } from "../../page/copy.ts";
import type { Measures } from "../../topic/measures.ts";
import type { Skeleton } from "../frontier/traps.ts";
import type { LinkFeatures } from "../links/link-features.ts";
import type { PageFeatures } from "../links/page-features.ts";
import type { Sketch } from "../links/sketch.ts";
import type { Symptom } from "../visit/symptom.ts";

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
  | "language"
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
  /** The days that a feed gives to these URLs, or to ones that were found before. */
  dates?: Record<string, string>;
  /** For each of the links that waited in a chunk and now starts afresh in memory: that chunk. */
  requeued?: number[];
}

/** What is kept of a page that was read. */
export interface StoredPage extends Skeleton, Measures {
  copy: Copy;
  /** Which terms it was measured by. */
  scoring: string;
  /** Its similarity to the topic, by the terms and by likeness together. Format 1 has only the first. */
  score?: number;
  /** It is there to lead to other pages, so as a seed it is no example. */
  isPortal?: true;
  /** The same for pages with the same words. */
  digest: string;
  /** Its `titleKeyOf`. */
  title: number;
  /** The other URL that it asks to be indexed under. */
  canonical?: string;
  /** What the X-Robots-Tag headers said, a line each, which the copy cannot tell. */
  robots?: string;
  /** The id of its document, while it has one in the index. */
  document?: string;
  firstAt: number;
  /** Neither it nor a feed gave its date. */
  isUndated?: true;
}

export const scoreOf = (page: StoredPage): number => page.score ?? page.similarity.score;

/** An answer that has not been acted on, because an outage may be behind it. */
export interface Hold {
  symptom: Symptom;
  reason: string;
  /** When the URL last began to give such answers. */
  since: number;
  /**
   * `seen` waits for a review, and `probing` for other pages of the site to be asked. A `believed` answer counts once
   * it is given again. With `kept`, the URL keeps its old outcome until the next run.
   */
  stage: "seen" | "probing" | "believed" | "kept";
}

/** When a URL was last asked for, and how to ask whether it has changed. */
export interface Freshness {
  at: number;
  /** How many times the topic's refresh interval is halved for this URL, because it keeps changing. Below 0, doubled. */
  speedup: number;
  etag?: string;
  lastModified?: string;
  hold?: Hold;
  /** Why the last request failed, if it did and the outcome is an earlier one's. */
  missed?: string;
  /** It is to be asked for once more in this run, outside the budget. */
  again?: true;
}

export interface Visited {
  kind: "visited";
  url: string;
  outcome: "indexed" | "listing" | Skip;
  detail?: string;
  /** Where a redirect leads. */
  to?: string;
  /** The parameter that makes it the duplicate of the same URL without it. */
  sessionId?: string;
  page?: StoredPage;
  freshness: Freshness;
  /** Only in the journal: the link model takes them in, and the lane does not keep them. */
  features?: PageFeatures;
}

/** A URL was asked for again and its outcome stands. */
export interface Checked {
  kind: "checked";
  url: string;
  freshness: Freshness;
}

/** A stored page was scored again from its measures. */
export interface Revised {
  kind: "revised";
  url: string;
  score: number;
  /** It has left the index as off topic. */
  withdrawn?: true;
}

/** The sentence model has read some anchors. They are stored, so that the link model can be rebuilt without it. */
export interface Embedded {
  kind: "embedded";
  model: string;
  sketches: [text: string, Sketch][];
}

export interface Postponed {
  kind: "postponed";
  url: string;
  until: number;
}

/** What a lane knows of one URL. Its `score` is the mean over the pages seen linking to it. */
export interface UrlRecord extends Path {
  url: string;
  /** How many URLs were found before it. */
  order: number;
  parents: number;
  /** Its priority by the lane that found it, if that was another. */
  foreignPriority: number;
  /** Passing faults since its last outcome, and when it may be tried again. */
  faults: number;
  notBefore: number;
  visit: Visited | undefined;
  /** The day that a feed gives it. */
  published?: string;
}

/** Each text and each document id in the index is held by one URL. */
export const HOLDINGS = ["digest", "document"] as const;
export type Holding = (typeof HOLDINGS)[number];

/** A record in a checkpoint or a chunk, with what the lane's other tables say of it. */
export interface StoredRecord extends UrlRecord {
  holds?: Holding[];
  link?: LinkFeatures;
}

/** Records have come back into memory. They are given whole, so that a replay reads no chunk. */
export interface Recalled {
  kind: "recalled";
  chunk: number;
  records: StoredRecord[];
  /** Nothing of this lane's is left in the chunk. */
  isDrained?: true;
}

/** A lane is its checkpoint and the events since. */
export type LaneEvent = Found | Visited | Checked | Revised | Embedded | Postponed | Recalled;
