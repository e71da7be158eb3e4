import { parseDuration } from "../../text/duration.ts";
import type { TopicDefinition } from "../../topic/definition.ts";
import type { Freshness } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";

/** A page that changes at every look is asked for up to 2³ times in the topic's interval. */
const MAX_HASTE = 3;
/** A page that has gone may come back, but seldom does. */
const GONE_INTERVALS = 8;
/** Pages that fall due about the same time go in one refresh. */
const EARLY_SHARE = 0.25;

export const refreshIntervalOf = ({ refresh }: TopicDefinition): number => parseDuration(refresh) ?? Infinity;

export const shortestInterval = (topicInterval: number): number => topicInterval / 2 ** MAX_HASTE;

export function freshnessAfter(
  before: Freshness | undefined,
  at: number,
  changed: boolean,
  headers?: Record<string, string | undefined>,
): Freshness {
  const haste = before ? Math.min(Math.max(before.haste + (changed ? 1 : -1), 0), MAX_HASTE) : 0;
  return headers ? { at, haste, etag: headers.etag, lastModified: headers["last-modified"] } : { ...before, at, haste };
}

export function conditionalHeaders({ visit }: UrlRecord): Record<string, string> {
  const { etag, lastModified } = visit?.outcome === "gone" ? {} : (visit?.freshness ?? {});
  return { ...(etag && { "if-none-match": etag }), ...(lastModified && { "if-modified-since": lastModified }) };
}

/** Results are kept fresh, and so are the pages that lead to new ones: seeds, sitemaps, feeds and unindexed hubs. */
function intervalOf({ visit, depth }: UrlRecord, topicInterval: number): number | undefined {
  if (!visit) return undefined;
  if (visit.outcome === "gone") return topicInterval * GONE_INTERVALS;
  const kept = depth === 0 || visit.outcome === "indexed" || visit.outcome === "listing" || visit.outcome === "noindex";
  return kept ? topicInterval / 2 ** visit.freshness.haste : undefined;
}

export function refreshDueAt(record: UrlRecord, topicInterval: number): number {
  return (record.visit?.freshness.at ?? 0) + (intervalOf(record, topicInterval) ?? Infinity);
}

/** `topicInterval` 0 makes every page that is kept fresh due. */
export function isDueBy(record: UrlRecord, time: number, topicInterval: number): boolean {
  const interval = intervalOf(record, topicInterval);
  return interval !== undefined && record.visit!.freshness.at + interval * (1 - EARLY_SHARE) <= time;
}
