import type { Document } from "../index/document.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { openingOf } from "../text/vector.ts";
import type { Excerpt } from "./cluster-names.ts";
import { contentTerms, type Query } from "./query/query.ts";
import { newest } from "./ranking/newest.ts";
import { type Ranking, rank } from "./ranking/rank.ts";
import type { Match } from "./ranking/top.ts";
import type { SearchRequest } from "./request.ts";
import type { Results } from "./results.ts";
import { snippetOf } from "./snippet.ts";

/** Clusters and senses are made out from the text of this many of the best pages. */
const PAGES_GROUPED = 100;
/** So far down the ranking, pages with a chosen sense are looked for. */
const MOST_JUDGED = 1000;

interface Page {
  match: Match;
  stored: Document;
}

export interface Groups extends Pick<Results, "clusters" | "ambiguous"> {
  /** The ranking within the chosen senses and cluster, if any were chosen. */
  narrowed?: Ranking;
}

const read = (index: Snapshot, matches: Match[]): Promise<Page[]> =>
  Promise.all(matches.map(async (match) => ({ match, stored: await index.stored(match.document) })));

/** From the main text alone, even where the query's words stand only in a menu. */
async function excerptOf(index: Snapshot, query: Query, { match, stored }: Page): Promise<Excerpt> {
  const { title, text, language } = stored;
  const sought = contentTerms(query, language);
  const vector = await index.vectorOf(match.document);
  return {
    text: `${title}\n${snippetOf(text.replaceAll("\n", " · "), sought).snippet}`,
    sought,
    language,
    opening: openingOf(stored),
    vector,
  };
}

/** Reads on until `wanted` pages have passed. If some match was left unread, it estimates how many would pass. */
async function passing(
  { plan, matches, total }: Ranking,
  passes: (page: Document) => boolean,
  wanted: number,
): Promise<{ pages: Page[]; estimate?: number }> {
  const pages: Page[] = [];
  let judged = 0;
  while (judged < matches.length && pages.length < wanted) {
    const next = await read(plan.index, matches.slice(judged, judged + PAGES_GROUPED));
    pages.push(...next.filter(({ stored }) => passes(stored)));
    judged += next.length;
  }
  const all = judged === matches.length && judged < MOST_JUDGED;
  return { pages, estimate: all ? undefined : Math.round((total * pages.length) / judged) };
}

/** All of a search that needs the text of many results: to sort them by sense or cluster, or to keep one of those. */
export async function groupResults(index: Snapshot, query: Query, request: SearchRequest): Promise<Groups> {
  const { sense, cluster, sort } = request;
  const groups: Groups = {};
  if (
    sense.length === 0 &&
    cluster === undefined &&
    !request.with.some((extra) => extra === "clusters" || extra === "senses")
  ) {
    return groups;
  }
  const ranking = await rank(index, query, "best", sense.length > 0 ? MOST_JUDGED : PAGES_GROUPED);
  let pages = await read(index, ranking.matches.slice(0, PAGES_GROUPED));
  let estimate: number | undefined;
  if (request.with.includes("senses")) {
    const { ambiguitiesOf } = await import("./senses.ts");
    let longer: Promise<Ranking> | undefined;
    const countOf = async (passes: (page: Document) => boolean): Promise<number> => {
      longer ??= rank(index, query, "best", MOST_JUDGED);
      const { pages, estimate } = await passing(await longer, passes, PAGES_GROUPED);
      return estimate ?? pages.length;
    };
    groups.ambiguous = await ambiguitiesOf(
      query,
      pages.map(({ stored }) => stored),
      countOf,
    );
  }
  if (sense.length > 0) {
    const { senseTest } = await import("./senses.ts");
    const wanted = sort === "newest" ? MOST_JUDGED : Math.max(PAGES_GROUPED, request.offset + request.limit);
    const judged = await passing(ranking, senseTest(query, sense), wanted);
    pages = judged.pages;
    estimate = judged.estimate;
  }
  if (cluster !== undefined || request.with.includes("clusters")) {
    // It brings WordNet, which a cold search should not wait for.
    const { clustersOf } = await import("./clusters.ts");
    const excerpts = pages.slice(0, PAGES_GROUPED).map((page) => excerptOf(index, query, page));
    const clusters = clustersOf(await Promise.all(excerpts));
    if (request.with.includes("clusters"))
      groups.clusters = clusters.map(({ name, members }) => ({ name, count: members.length }));
    if (cluster !== undefined) {
      const chosen = clusters.find(({ name }) => name.toLowerCase() === cluster.trim().toLowerCase());
      pages = chosen?.members.map((member) => pages[member]!) ?? [];
      estimate = undefined;
    }
  }
  if (sense.length === 0 && cluster === undefined) return groups;
  const kept = pages.map(({ match }) => match);
  const matches =
    sort === "best"
      ? kept
      : newest(
          ranking.plan,
          kept.map(({ document }) => document),
          kept.length,
        );
  const total = { total: estimate ?? kept.length, estimated: estimate !== undefined };
  return {
    ...groups,
    narrowed: { ...ranking, matches, every: () => matches.map(({ document }) => document), ...total },
  };
}
