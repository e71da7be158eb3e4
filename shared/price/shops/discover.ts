import type { Platform } from "../../ports/platform.ts";
import { hasWebProvider, searchWeb } from "../../providers/search.ts";
import { openSnapshot } from "../../search/open.ts";
import { requestSchema } from "../../search/request.ts";
import { search } from "../../search/search.ts";
import { HOUR, parseDuration } from "../../text/duration.ts";
import { listTopics } from "../../topic/store.ts";
import type { Candidate, State } from "../check/state.ts";
import { findsShops, type PriceWatch } from "../definition.ts";
import { tokensOf } from "../read/names.ts";
import type { StoredWatch } from "../store.ts";

const FROM_THE_WEB = 30;
const FROM_TOPICS = 20;
const RESULT_PAGES = 2;

/** The last search failed or found nothing, so another is worth making sooner. */
export const needsShops = ({ discovery, shops }: State): boolean => Boolean(discovery?.problem) || shops.length === 0;

/** From when on a check also looks for new shops, if it ever does. */
export function nextSearchOf({ definition, searchAskedAt = 0 }: StoredWatch, state: State): number | undefined {
  if (!findsShops(definition)) return undefined;
  const last = state.discovery?.at ?? 0;
  return searchAskedAt > last ? last : last + (needsShops(state) ? HOUR : parseDuration(definition.discover)!);
}

async function fromTheWeb(platform: Platform, product: string): Promise<{ found: Candidate[]; problem?: string }> {
  const found: Candidate[] = [];
  if (!(await hasWebProvider(platform))) return { found };
  for (let page = 0; page < RESULT_PAGES && found.length < FROM_THE_WEB; page++) {
    const searched = await searchWeb(platform, `${product} price`, { page, webOnly: true });
    if (searched.kind !== "results") return { found, problem: page === 0 ? searched.reason : undefined };
    found.push(...searched.results.map(({ url, title }): Candidate => ({ url, title, origin: "web" })));
    if (!searched.more) break;
  }
  return { found: found.slice(0, FROM_THE_WEB) };
}

async function fromTopics(platform: Platform, product: string, topics: string[]): Promise<Candidate[]> {
  const wanted = tokensOf(product);
  const request = requestSchema.parse({ q: product, plain: true, limit: FROM_TOPICS });
  const found: Candidate[] = [];
  for (const topic of await listTopics(platform)) {
    if (topics.length > 0 && !topics.includes(topic.name)) continue;
    for (const { url, title } of (await search(await openSnapshot(platform, topic), request)).hits) {
      // A topic on something else still has a best match, which is not worth a request.
      const named = tokensOf(title);
      const close = wanted.filter((token) => named.includes(token)).length >= wanted.length / 2;
      if (url && close) found.push({ url, title: title.slice(0, 300), origin: "topic" });
    }
  }
  return found.slice(0, FROM_TOPICS);
}

/** Pages that may sell the product, from the search provider and the user's topics. */
export async function findCandidates(
  platform: Platform,
  { product = "", topics }: PriceWatch,
): Promise<{ found: Candidate[]; problem?: string }> {
  const [web, crawled] = await Promise.all([fromTheWeb(platform, product), fromTopics(platform, product, topics)]);
  return { found: [...web.found, ...crawled], problem: web.problem };
}
