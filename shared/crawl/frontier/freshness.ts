import { parseDuration } from "../../text/duration.ts";
import type { TopicDefinition } from "../../topic/definition.ts";
import type { Freshness, UrlRecord, Visited } from "../lane/events.ts";
import type { Chunk } from "../spill/chunk.ts";

/** A URL is asked for up to 2³ times as often as the topic's interval, or as seldom. */
const MAX_SPEEDUP = 3;
/** Pages that fall due about the same time go in one refresh. */
const EARLY_SHARE = 0.25;
/** Results, and the pages that lead to new ones: sitemaps, feeds and hubs that are not indexed. */
const KEPT_FRESH = new Set<Visited["outcome"]>(["indexed", "listing", "noindex"]);

export const refreshIntervalOf = ({ refresh }: TopicDefinition): number => parseDuration(refresh) ?? Infinity;

export const shortestInterval = (topicInterval: number): number => topicInterval / 2 ** MAX_SPEEDUP;

/** With no `headers`, the validators stay as they were. */
export function freshnessAfter(
  before: Freshness | undefined,
  at: number,
  changed: boolean,
  headers?: Record<string, string | undefined>,
): Freshness {
  const { speedup = 0, etag, lastModified } = before ?? {};
  const next = changed ? Math.min(Math.max(speedup, 0) + 1, MAX_SPEEDUP) : Math.max(speedup - 1, -MAX_SPEEDUP);
  const validators = headers ? { etag: headers.etag, lastModified: headers["last-modified"] } : { etag, lastModified };
  return { at, speedup: before ? next : 0, ...validators };
}

export function conditionalHeaders({ visit }: UrlRecord): Record<string, string> {
  const { etag, lastModified } = visit?.outcome === "gone" || visit?.freshness.again ? {} : (visit?.freshness ?? {});
  return { ...(etag && { "if-none-match": etag }), ...(lastModified && { "if-modified-since": lastModified }) };
}

/** A record, or a chunk, which speaks for its first. No seed is in a chunk. */
export type Visitable = Pick<Chunk, "visit"> & { depth?: number };

/**
 * When a URL should next be asked for. Every outcome is, but one that gives no result ever more seldom while it stays
 * the same. `topicInterval` 0 makes all due.
 */
export function refreshDueAt({ visit, depth }: Visitable, topicInterval: number): number {
  if (!visit || visit.sessionId) return Infinity;
  const { at, speedup } = visit.freshness;
  const isKeptFresh = depth === 0 || KEPT_FRESH.has(visit.outcome);
  return at === 0 ? 0 : at + topicInterval / 2 ** (isKeptFresh ? Math.max(speedup, 0) : speedup);
}

export const isDueBy = (record: Visitable, time: number, topicInterval: number): boolean =>
  refreshDueAt(record, topicInterval * (1 - EARLY_SHARE)) <= time;
