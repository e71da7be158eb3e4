import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import type { Address } from "../app/address.ts";
import { ALL_TOPICS, isBrowsing, parametersOf, type Results, searchRouteOf } from "./asking.ts";

type Counted = Omit<Results, "hits"> & Partial<Pick<ReplyOf<"GET /api/search">, "topics">>;
export type Facets = Pick<Counted, "topics" | "types" | "sites" | "languages" | "clusters" | "ambiguous">;

/** Clusters are those of the words alone, so choosing one lifts these. */
export const NO_FILTERS = { type: undefined, site: undefined, lang: undefined, sense: undefined };

/** The chosen senses, but for any that is among `offered`. */
export const otherSenses = ({ sense }: Address["query"], offered: { key: string }[]): string[] =>
  sense?.split(",").filter((chosen) => !offered.some(({ key }) => key === chosen)) ?? [];

/** Each choice with the number of results that it leads to: counted with the other filters, and without its own. */
export async function countFacets(topic: string, query: Address["query"], signal: AbortSignal): Promise<Facets> {
  const hasGroups = !isBrowsing(query) && topic !== ALL_TOPICS;
  const asked = new Map<string, Promise<Counted>>();
  function countWith(changes: Address["query"]): Promise<Counted> {
    const { sense, ...parameters } = parametersOf({ ...query, cluster: undefined, sort: undefined, ...changes });
    const question = {
      ...parameters,
      sense: sense || undefined,
      limit: 1,
      with: hasGroups ? "counts,clusters,senses" : "counts",
    };
    const key = JSON.stringify(question);
    if (!asked.has(key)) asked.set(key, api(searchRouteOf(topic), { params: { topic }, query: question, signal }));
    return asked.get(key)!;
  }
  const [{ topics }, { types }, { sites }, { languages }, { clusters }, { ambiguous = [] }] = await Promise.all([
    countWith({}),
    countWith({ type: undefined }),
    countWith({ site: undefined }),
    countWith({ lang: undefined }),
    countWith(NO_FILTERS),
    countWith({ sense: undefined }),
  ]);
  const recounted = ambiguous.map(async (word) => {
    const beside = await countWith({ sense: otherSenses(query, word.senses).join() });
    return beside.ambiguous?.find((other) => other.word === word.word) ?? word;
  });
  return { topics, types, sites, languages, clusters, ambiguous: await Promise.all(recounted) };
}
