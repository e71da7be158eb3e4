import type { Snapshot } from "../index/snapshot.ts";
import { clustersOf } from "./clusters.ts";
import { countsOf } from "./counts.ts";
import { highlightedTerms, hitOf, snippetFor } from "./hits.ts";
import { parseQuery, plainQuery } from "./query/parse.ts";
import { isEmpty, type Query } from "./query/query.ts";
import { everyMatch } from "./ranking/best.ts";
import { explain } from "./ranking/explain.ts";
import { newest } from "./ranking/newest.ts";
import { type Ranking, rank } from "./ranking/rank.ts";
import type { SearchRequest } from "./request.ts";
import type { Hit, Results } from "./results.ts";
import { similarQuery } from "./similar.ts";
import { didYouMean } from "./suggest.ts";

/** Clusters and senses are read from the text of this many of the best pages. */
const PAGES_READ = 100;

type Groups = Pick<Results, "clusters" | "ambiguous">;

/** A ranking for a request that needs the text of the results, to group them or to keep one group. */
async function rankByText(index: Snapshot, query: Query, request: SearchRequest): Promise<Ranking & Groups> {
  const ranking = await rank(index, query, "best", PAGES_READ);
  let pages = await Promise.all(
    ranking.matches.map(async (match) => ({ match, stored: await index.stored(match.document) })),
  );
  const groups: Groups = {};
  if (request.cluster !== undefined || request.with.includes("clusters")) {
    const terms = highlightedTerms(query);
    const clusters = clustersOf(
      pages.map(({ stored }) => `${stored.title}\n${snippetFor(stored, terms).snippet}`),
      terms,
    );
    if (request.with.includes("clusters"))
      groups.clusters = clusters.map(({ name, members }) => ({ name, count: members.length }));
    if (request.cluster !== undefined) {
      const chosen = clusters.find(({ name }) => name.toLowerCase() === request.cluster!.trim().toLowerCase());
      pages = chosen?.members.map((member) => pages[member]!) ?? [];
    }
  }
  const kept = pages.map(({ match }) => match);
  const matches =
    request.sort === "best"
      ? kept
      : newest(
          ranking.plan,
          kept.map(({ document }) => document),
          PAGES_READ,
        );
  return { plan: ranking.plan, matches, counted: matches, total: matches.length, estimated: false, ...groups };
}

function hitsOf({ plan, matches }: Ranking, query: Query, request: SearchRequest): Promise<Hit[]> {
  const terms = highlightedTerms(query);
  const shown = matches.slice(request.offset, request.offset + request.limit);
  return Promise.all(
    shown.map(async (match) => {
      const stored = await plan.index.stored(match.document);
      const hit = hitOf(stored, match.score, terms);
      if (request.with.includes("explain")) hit.explanation = explain(plan, match);
      return hit;
    }),
  );
}

export async function search(index: Snapshot, request: SearchRequest): Promise<Results> {
  const typed = request.plain ? plainQuery(request.q) : parseQuery(request.q);
  const query = request.like === undefined ? typed : await similarQuery(index, request.like, typed);
  const wantsLatest = request.sort === "newest" && request.q.trim() === "";
  if (isEmpty(query) && !wantsLatest) return { total: 0, estimated: false, hits: [] };
  const isNarrowed = request.cluster !== undefined || request.sense.length > 0;
  const byText =
    isNarrowed || request.with.includes("clusters") || request.with.includes("senses")
      ? await rankByText(index, query, request)
      : undefined;
  const ranking = isNarrowed ? byText! : await rank(index, query, request.sort, request.offset + request.limit);
  const { plan, total, estimated } = ranking;
  const [hits, correction] = await Promise.all([
    hitsOf(ranking, query, request),
    request.plain ? undefined : didYouMean(plan, request.q),
  ]);
  const counts =
    request.with.includes("counts") &&
    countsOf(index, ranking.counted?.map(({ document }) => document) ?? everyMatch(plan));
  return {
    total,
    estimated,
    hits,
    didYouMean: correction,
    ...counts,
    clusters: byText?.clusters,
    ambiguous: byText?.ambiguous,
  };
}
