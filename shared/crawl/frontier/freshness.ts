import { parseDuration } from "../../text/duration.ts";
import type { TopicDefinition } from "../../topic/definition.ts";
import type { Freshness, Visited } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";

/** A URL is asked for up to 2³ times as often as the topic's interval, or as seldom. */
const MAX_HASTE = 3;
/** Pages that fall due about the same time go in one refresh. */
const EARLY_SHARE = 0.25;
/** Results, and the pages that lead to new ones: sitemaps, feeds and hubs that are not indexed. */
const KEPT_FRESH = new Set<Visited["outcome"]>(["indexed", "listing", "noindex"]);

export const refreshIntervalOf = ({ refresh }: TopicDefinition): number => parseDuration(refresh) ?? Infinity;

export const shortestInterval = (topicInterval: number): number => topicInterval / 2 ** MAX_HASTE;

/** With no `headers`, the validators stay as they were. */
export function freshnessAfter(
  before: Freshness | undefined,
  at: number,
  changed: boolean,
  headers?: Record<string, string | undefined>,
): Freshness {
  const { haste = 0, etag, lastModified } = before ?? {};
  const next = changed ? Math.min(Math.max(haste, 0) + 1, MAX_HASTE) : Math.max(haste - 1, -MAX_HASTE);
  const validators = headers ? { etag: headers.etag, lastModified: headers["last-modified"] } : { etag, lastModified };
  return { at, haste: before ? next : 0, ...validators };
}

export function conditionalHeaders({ visit }: UrlRecord): Record<string, string> {
  const { etag, lastModified } = visit?.outcome === "gone" || visit?.freshness.again ? {} : (visit?.freshness ?? {});
  return { ...(etag && { "if-none-match": etag }), ...(lastModified && { "if-modified-since": lastModified }) };
}

/**
 * When a URL should next be asked for. Every outcome is, but one that gives no result ever more seldom while it stays
 * the same. `topicInterval` 0 makes all due.
 */
export function refreshDueAt({ visit, depth }: UrlRecord, topicInterval: number): number {
  if (!visit || visit.sessionId) return Infinity;
  const { at, haste } = visit.freshness;
  const isKeptFresh = depth === 0 || KEPT_FRESH.has(visit.outcome);
  return at === 0 ? 0 : at + topicInterval / 2 ** (isKeptFresh ? Math.max(haste, 0) : haste);
}

export const isDueBy = (record: UrlRecord, time: number, topicInterval: number): boolean =>
  refreshDueAt(record, topicInterval * (1 - EARLY_SHARE)) <= time;
