import type { Snapshot } from "../index/snapshot.ts";
import { countsOf, type Matched, mostFirst } from "./counts.ts";
import { recencyOf } from "./ranking/newest.ts";
import { rank } from "./ranking/rank.ts";
import type { Match } from "./ranking/top.ts";
import type { CommonRequest } from "./request.ts";
import type { AllResults } from "./results.ts";
import { asksNothing, type Found, hitFor, queryFor } from "./search.ts";
import { forgiving } from "./spelling/correct.ts";

export interface Searched {
  name: string;
  index: Snapshot;
  hidesPaths: boolean;
}

interface Part extends Found, Searched {
  /** A word weighs more where it is rare, so scores compare across topics only as shares of the words' weight. */
  scale: number;
}

/** With more matches than this, a page that several topics hold may count more than once. */
const MOST_COUNTED = 10_000;

/** Tells the first sight of each page. Ids that are not addresses may name different things in different topics. */
function firstSights(): (index: Snapshot, document: number) => boolean {
  const seen = new Set<number>();
  return (index, document) => {
    const key = index.keyOf(document);
    return index.siteOf(document) === "" || (!seen.has(key) && seen.add(key).has(key));
  };
}

/** Takes the best of the topics' next matches each time. So each keeps its order, and no page depends on a later one. */
function interleave(parts: Part[], sort: CommonRequest["sort"], count: number): [Part, Match][] {
  const worthOf = ({ ranking, scale }: Part, { document, score }: Match): number =>
    sort === "best" ? score * scale : recencyOf(ranking.plan, document);
  const queues = parts.map((part) => ({ part, left: part.ranking.matches.toReversed() }));
  const isFirst = firstSights();
  const merged: [Part, Match][] = [];
  while (merged.length < count) {
    const open = queues.filter(({ left }) => left.length > 0);
    if (open.length === 0) break;
    const { part, left } = open.reduce((a, b) =>
      worthOf(b.part, b.left.at(-1)!) > worthOf(a.part, a.left.at(-1)!) ? b : a,
    );
    const match = left.pop()!;
    if (isFirst(part.index, match.document)) merged.push([part, match]);
  }
  return merged;
}

function everyPage(parts: Part[]): (Matched & { documents: number[] })[] {
  const isFirst = firstSights();
  return parts.map(({ index, ranking }) => ({
    index,
    documents: [...ranking.every()].filter((document) => isFirst(index, document)),
  }));
}

function totalOf(parts: Part[]): Pick<AllResults, "total" | "estimated"> {
  const sum = parts.reduce((all, { ranking }) => all + ranking.total, 0);
  if (sum > MOST_COUNTED) return { total: sum, estimated: true };
  const total = everyPage(parts).reduce((all, { documents }) => all + documents.length, 0);
  return { total, estimated: parts.some(({ ranking }) => ranking.estimated) };
}

/** One list of hits from several topics. A word is corrected only if none of them has it. */
export function searchAll(topics: Searched[], request: CommonRequest): Promise<AllResults> {
  const { offset, limit, sort } = request;
  const indexes = topics.map(({ index }) => index);
  return forgiving(indexes, request, async (typed): Promise<AllResults> => {
    if (asksNothing(typed, request)) return { total: 0, estimated: false, hits: [] };
    const parts = await Promise.all(
      topics.map(async (topic): Promise<Part> => {
        const query = await queryFor(topic.index, typed, request);
        const ranking = await rank(topic.index, query, sort, offset + limit);
        return {
          ...topic,
          query,
          ranking,
          scale: 1 / ranking.plan.scorers.reduce((sum, { weight }) => sum + weight, 0),
        };
      }),
    );
    const hits = interleave(parts, sort, offset + limit)
      .slice(offset)
      .map(async ([part, match]) => {
        const hit = await hitFor(part, match, request.with);
        for (const factor of hit.explanation ?? []) factor.points *= part.scale;
        return { topic: part.name, ...hit, score: hit.score * part.scale };
      });
    const counts = request.with.includes("counts") && {
      ...countsOf(everyPage(parts)),
      topics: mostFirst(parts.map(({ name, ranking }) => ({ name, count: ranking.total }))),
    };
    const omitted = parts.reduce((sum, { ranking }) => sum + ranking.omitted, 0) || undefined;
    return { ...totalOf(parts), omitted, hits: await Promise.all(hits), ...counts };
  });
}
