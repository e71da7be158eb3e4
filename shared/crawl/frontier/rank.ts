import type { TopicDefinition } from "../../topic/definition.ts";
import type { UrlRecord } from "../lane/events.ts";
import type { Lane } from "../lane/lane.ts";
import type { Rank } from "./frontier.ts";

// Links rank from 0 to 1. Repeats and seeds go before them, and pages that are only being kept fresh go after.
export const REPEAT_PRIORITY = 3;
const SEED_PRIORITY = 2;
const REVISIT_PRIORITY = -1;
/** A focused crawl reads a sitemap when its links are no better than this. */
const LISTING_PRIORITY = 0.02;

function priorityOf({ model }: Lane, topic: TopicDefinition, record: UrlRecord): number {
  const { url, role, depth, seed, visit, foreignPriority } = record;
  if (visit?.freshness.again) return REPEAT_PRIORITY;
  if (topic.crawl.order === "breadth-first") return -(seed * 1e6 + depth);
  if (depth === 0 || (visit && role === "listing")) return SEED_PRIORITY;
  if (visit) return REVISIT_PRIORITY;
  if (!model) return 1;
  return role === "listing" ? LISTING_PRIORITY : Math.max(model.priorityOf(url), foreignPriority);
}

/** Of the pages to refresh, the longest unchecked go first, so that a small budget gets round to them all. */
export const rankOf = (lane: Lane, topic: TopicDefinition, record: UrlRecord): Rank => ({
  priority: priorityOf(lane, topic, record),
  order: record.visit ? record.visit.freshness.at : record.order,
});
