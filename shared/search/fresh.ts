import type { Snapshot } from "../index/snapshot.ts";
import type { Platform } from "../ports/platform.ts";
import type { Topic } from "../topic/definition.ts";
import { hitOf } from "./hits.ts";
import { openSnapshot } from "./open.ts";
import { parseQuery } from "./query/parse.ts";
import { withPrefixes } from "./query/prefixes.ts";
import { contentTerms, type Query, withEveryWord } from "./query/query.ts";
import type { Test } from "./ranking/filters.ts";
import { meaningOf } from "./ranking/meaning.ts";
import { hasClause, isMatch, planOf } from "./ranking/plan.ts";
import { rank } from "./ranking/rank.ts";
import type { Hit } from "./results.ts";

/** Below this, a page is about something else than the query. */
const LEAST_LIKENESS = 0.2;

/** Meaning adds no page to an alert. It drops one that has under half of the words and is about something else. */
async function alertFilters(index: Snapshot, query: Query): Promise<Test[]> {
  const [plan, meaning] = await Promise.all([planOf(index, query), meaningOf(index, query)]);
  if (!meaning) return [];
  const { space, vector } = meaning;
  const hasMostWords = (document: number): boolean =>
    2 * plan.scorers.filter((scorer) => hasClause(scorer, document)).length >= plan.scorers.length;
  return [
    (document) => isMatch(plan, document),
    (document) => hasMostWords(document) || !space.has(document) || space.likeness(vector, document) >= LEAST_LIKENESS,
  ];
}

/**
 * The best pages for a query among those first stored after a time. Nobody wants to be told of a page that has only
 * some of their keywords, so here it must have them all.
 */
export async function findStoredAfter(
  platform: Platform,
  topic: Topic,
  text: string,
  after: number,
  limit: number,
): Promise<{ total: number; hits: Hit[] }> {
  const index = await openSnapshot(platform, topic);
  const query = await withPrefixes(index, parseQuery(text, index.languages));
  query.filters.storedAfter = after;
  if (query.style === "keywords") query.clauses = withEveryWord(query.clauses);
  const { total, matches, passageOf } = await rank(
    index,
    query,
    "best",
    limit,
    query.style === "prose" ? await alertFilters(index, query) : [],
  );
  const hits = matches.map(async (match) => {
    const stored = await index.stored(match.document);
    return hitOf(stored, match.score, contentTerms(query, stored.language), passageOf(match));
  });
  return { total, hits: await Promise.all(hits) };
}
