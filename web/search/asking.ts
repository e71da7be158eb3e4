import { unchecked } from "../../shared/api/client.ts";
import type { QueryOf, ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import type { Address } from "../app/address.ts";

const SEARCH = "GET /api/topics/{topic}/search";

export type Hit = ReplyOf<typeof SEARCH>["hits"][number] & { topic?: string };
export type Results = Omit<ReplyOf<typeof SEARCH>, "hits"> & { hits: Hit[] };

export const PAGE_SIZE = 10;

export const TYPE_LABELS: Record<string, string> = {
  company: "Company site",
  paper: "Research paper",
  resource: "Resource page",
  shop: "Shop",
  news: "News",
  docs: "Documentation",
  forum: "Forum thread",
  listing: "Listing",
  other: "Other",
} satisfies Record<Hit["type"], string>;

export const pageOf = (query: Address["query"]): number => Math.max(1, Math.floor(Number(query.page)) || 1);

/** With nothing asked, the topic's newest pages are listed. */
export const isBrowsing = ({ q, like }: Address["query"]): boolean => !q?.trim() && !like;

/** The words with the chosen filters, as the query language writes them. */
export const fullQuery = ({ q, type, site, lang }: Address["query"]): string =>
  [type && `type:${type}`, site && `site:${site}`, lang && `lang:${lang}`, q].filter(Boolean).join(" ");

/** The API's parameters for what the address bar asks. */
export function parametersOf(query: Address["query"]): QueryOf<typeof SEARCH> {
  const { sort, like, cluster, sense, exact, duplicates } = query;
  const order = isBrowsing(query) ? "newest" : unchecked(sort);
  return {
    q: fullQuery(query),
    sort: order,
    like,
    cluster,
    sense,
    exact: exact ? true : undefined,
    duplicates: duplicates ? true : undefined,
  };
}

/** Stands for a topic's name. No topic can have it. */
export const ALL_TOPICS = "*";

/** The two routes differ only in what a search of all topics leaves out or adds. */
export const searchRouteOf = (topic: string): typeof SEARCH =>
  topic === ALL_TOPICS ? unchecked("GET /api/search") : SEARCH;

export interface Answer extends Results {
  completions: string[];
  /** The words that were searched for. They differ from those typed after a typo, or while the last is unfinished. */
  words: string;
}

export async function ask(topic: string, query: Address["query"], signal: AbortSignal): Promise<Answer> {
  const params = { topic };
  const paging = {
    limit: PAGE_SIZE,
    offset: (pageOf(query) - 1) * PAGE_SIZE,
    with: isBrowsing(query) ? "summaries" : "summaries,explain",
  };
  const q = query.q ?? "";
  const [results, { completions }] = await Promise.all([
    api(searchRouteOf(topic), { params, query: { ...parametersOf(query), ...paging, typing: true }, signal }),
    topic === ALL_TOPICS
      ? api("GET /api/completions", { query: { q }, signal })
      : api("GET /api/topics/{topic}/completions", { params, query: { q }, signal }),
  ]);
  // A correction repeats the chosen filters, which the address keeps apart.
  const wordsIn = (text?: string): string | undefined => text?.slice(fullQuery(query).length - q.length);
  const [corrected, didYouMean] = [wordsIn(results.corrected), wordsIn(results.didYouMean)];
  return { ...results, corrected, didYouMean, completions, words: corrected ?? q };
}
