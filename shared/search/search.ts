import type { Snapshot } from "../index/snapshot.ts";
import { summarise } from "../page/summary.ts";
import { languagesIn } from "../text/language-code.ts";
import { countsOf } from "./counts.ts";
import { publicIdOf } from "./file-names.ts";
import { groupResults } from "./groups.ts";
import { hitOf } from "./hits.ts";
import { passageOf } from "./passage.ts";
import { withPrefixes } from "./query/prefixes.ts";
import { contentTerms, isEmpty, type Query } from "./query/query.ts";
import { explain } from "./ranking/explain.ts";
import { type Ranking, rank } from "./ranking/rank.ts";
import type { Match } from "./ranking/top.ts";
import type { CommonRequest, SearchRequest } from "./request.ts";
import type { Hit, Results } from "./results.ts";
import { similarQuery } from "./similar.ts";
import { forgiving } from "./spelling/correct.ts";

/** A topic's answer to a query, before any page is read. */
export interface Found {
  query: Query;
  ranking: Ranking;
  /** Whether added files get their public ids. */
  hidesPaths: boolean;
}

export const asksNothing = (query: Query, { q, sort }: CommonRequest): boolean =>
  isEmpty(query) && !(sort === "newest" && q.trim() === "");

export function queryFor(index: Snapshot, typed: Query, { language, duplicates }: CommonRequest): Promise<Query> {
  const readerLanguages = language && index.languages.length > 1 ? languagesIn(language) : undefined;
  return withPrefixes(index, { ...typed, readerLanguages, keepsDuplicates: duplicates });
}

export async function hitFor({ query, ranking, hidesPaths }: Found, match: Match, extras: string[]): Promise<Hit> {
  const stored = await ranking.plan.index.stored(match.document);
  const [terms, passage] = [contentTerms(query, stored.language), ranking.passageOf(match)];
  const hit = hitOf(stored, match.score, terms, passage);
  if (hidesPaths) hit.id = publicIdOf(stored);
  if (extras.includes("summaries")) hit.summary = summarise(stored.title, stored.text);
  if (extras.includes("passages")) hit.passage = passageOf(stored, terms, passage);
  if (extras.includes("explain")) hit.explanation = explain(ranking.plan, match);
  return hit;
}

export function search(index: Snapshot, request: SearchRequest, hidesPaths = false): Promise<Results> {
  const { like, offset, limit, sort } = request;
  return forgiving([index], request, async (typed): Promise<Results> => {
    const own = await queryFor(index, typed, request);
    const query = like === undefined ? own : await similarQuery(index, like, own);
    if (asksNothing(query, request)) return { total: 0, estimated: false, hits: [] };
    const { narrowed, ...groups } = await groupResults(index, query, request);
    const ranking = narrowed ?? (await rank(index, query, sort, offset + limit));
    const shown = ranking.matches.slice(offset, offset + limit);
    const hits = await Promise.all(shown.map((match) => hitFor({ query, ranking, hidesPaths }, match, request.with)));
    const counts = request.with.includes("counts") && countsOf([{ index, documents: ranking.every() }]);
    const { total, estimated, omitted } = ranking;
    return { total, estimated, omitted: omitted || undefined, hits, ...counts, ...groups };
  });
}
