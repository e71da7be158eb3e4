import type { Snapshot } from "../index/snapshot.ts";
import { summarise } from "../page/summary.ts";
import { countsOf } from "./counts.ts";
import { publicIdOf } from "./file-names.ts";
import { groupResults } from "./groups.ts";
import { hitOf } from "./hits.ts";
import { parseQuery, plainQuery } from "./query/parse.ts";
import { contentTerms, isEmpty, type Query } from "./query/query.ts";
import { explain } from "./ranking/explain.ts";
import { rank } from "./ranking/rank.ts";
import type { SearchRequest } from "./request.ts";
import type { Results } from "./results.ts";
import { similarQuery } from "./similar.ts";
import { didYouMean } from "./suggest.ts";

async function resultsOf(index: Snapshot, query: Query, request: SearchRequest, hidesPaths: boolean): Promise<Results> {
  const { offset, limit, sort } = request;
  const { narrowed, ...groups } = await groupResults(index, query, request);
  const { plan, matches, total, estimated, every, passageOf } =
    narrowed ?? (await rank(index, query, sort, offset + limit));
  const terms = contentTerms(query);
  const hits = await Promise.all(
    matches.slice(offset, offset + limit).map(async (match) => {
      const stored = await index.stored(match.document);
      const hit = hitOf(stored, match.score, terms, passageOf(match));
      if (hidesPaths) hit.id = publicIdOf(stored);
      if (request.with.includes("summaries")) hit.summary = summarise(stored.title, stored.text);
      if (request.with.includes("explain")) hit.explanation = explain(plan, match);
      return hit;
    }),
  );
  const counts = request.with.includes("counts") && countsOf(index, every());
  return { total, estimated, hits, ...counts, ...groups };
}

/** `hidesPaths` gives added files their public ids. */
export async function search(index: Snapshot, request: SearchRequest, hidesPaths = false): Promise<Results> {
  const { q, plain, like, sort } = request;
  const typed = plain ? plainQuery(q) : parseQuery(q);
  const query = like === undefined ? typed : await similarQuery(index, like, typed);
  const wantsLatest = sort === "newest" && q.trim() === "";
  if (isEmpty(query) && !wantsLatest) return { total: 0, estimated: false, hits: [] };
  const [results, correction] = await Promise.all([
    resultsOf(index, query, request, hidesPaths),
    plain ? undefined : didYouMean(index, typed, q),
  ]);
  results.didYouMean = correction;
  return results;
}
