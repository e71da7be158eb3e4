import { unchecked } from "../../shared/api/client.ts";
import type { QueryOf, ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import type { Address } from "../app/address.ts";

export type Results = ReplyOf<"GET /api/topics/{topic}/search">;
export type Hit = Results["hits"][number];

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
export const fullQuery = ({ q, type, site }: Address["query"]): string =>
  [type && `type:${type}`, site && `site:${site}`, q].filter(Boolean).join(" ");

/** The API's parameters for what the address bar asks. */
export function parametersOf(query: Address["query"]): QueryOf<"GET /api/topics/{topic}/search"> {
  const { sort, like, cluster, sense } = query;
  return { q: fullQuery(query), sort: isBrowsing(query) ? "newest" : unchecked(sort), like, cluster, sense };
}

export interface Answer extends Results {
  completions: string[];
  /** The words that were searched for. They differ from those typed while the last is unfinished. */
  words: string;
}

export async function ask(topic: string, query: Address["query"], signal: AbortSignal): Promise<Answer> {
  const params = { topic };
  const paging = {
    limit: PAGE_SIZE,
    offset: (pageOf(query) - 1) * PAGE_SIZE,
    with: isBrowsing(query) ? "summaries" : "summaries,explain",
  };
  const find = (q: string): Promise<Results> =>
    api("GET /api/topics/{topic}/search", { params, query: { ...parametersOf({ ...query, q }), ...paging }, signal });
  const typed = query.q ?? "";
  const [results, { completions }] = await Promise.all([
    find(typed),
    api("GET /api/topics/{topic}/completions", { params, query: { q: typed }, signal }),
  ]);
  const [likeliest] = completions;
  const lastWord = { q: /[\p{L}\p{N}\p{M}]*$/u.exec(typed)![0], limit: 1 };
  // A last word that no page has, and that begins one that some page has, is still being typed.
  const isUnfinished =
    likeliest &&
    !completions.includes(typed) &&
    (await api("GET /api/topics/{topic}/search", { params, query: lastWord, signal })).total === 0;
  if (isUnfinished) return { ...(await find(likeliest)), completions, words: likeliest };
  return { ...results, completions, words: typed };
}
