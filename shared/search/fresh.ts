import type { Platform } from "../ports/platform.ts";
import type { Topic } from "../topic/definition.ts";
import { hitOf } from "./hits.ts";
import { openSnapshot } from "./open.ts";
import { parseQuery } from "./query/parse.ts";
import { contentTerms, withEveryWord } from "./query/query.ts";
import { rank } from "./ranking/rank.ts";
import type { Hit } from "./results.ts";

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
  const query = parseQuery(text);
  query.filters.storedAfter = after;
  if (query.style === "keywords") query.clauses = withEveryWord(query.clauses);
  const { total, matches } = await rank(index, query, "best", limit);
  const terms = contentTerms(query);
  const hits = matches.map(async ({ document, score }) => hitOf(await index.stored(document), score, terms));
  return { total, hits: await Promise.all(hits) };
}
