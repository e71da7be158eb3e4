import * as z from "zod";
import type { Response } from "../fetch/transport.ts";
import { SECOND } from "../text/duration.ts";
import { withoutMarkup } from "./markup.ts";
import type { Provider } from "./provider.ts";

const PAGE_SIZE = 20;
const LAST_PAGE = 9;

const result = z.object({ url: z.string(), title: z.string().default(""), description: z.string().default("") });
/** A reply with no results has no `web`. */
const searchReply = z.object({
  query: z.object({ more_results_available: z.boolean().optional() }).optional(),
  web: z.object({ results: z.array(result) }).optional(),
});

/** Each header lists the plan's limits, shortest first. The wait is that of the longest one that is used up. */
function rateLimitWaitMs(headers: Response["headers"]): number | undefined {
  const listed = (name: string): number[] => headers[`x-ratelimit-${name}`]?.split(",").map(Number) ?? [];
  const [limits, remaining] = [listed("limit"), listed("remaining")];
  const seconds = listed("reset").findLast((_, at) => at === 0 || (remaining[at] === 0 && limits[at] !== 0));
  return Number.isFinite(seconds) ? seconds! * SECOND : undefined;
}

export const brave: Provider = {
  label: "Brave",
  defaultUrl: "https://api.search.brave.com",
  needsKey: true,
  longestQuery: { characters: 400, words: 50 },
  request(q, page, key) {
    const headers = { accept: "application/json", "x-subscription-token": key };
    const parameters = { q, count: PAGE_SIZE, offset: page };
    return page <= LAST_PAGE ? { path: "/res/v1/web/search", parameters, headers } : undefined;
  },
  read(json) {
    const { query, web } = searchReply.parse(json);
    const results = (web?.results ?? []).map(({ url, title, description }) => ({
      url,
      title: withoutMarkup(title),
      snippet: withoutMarkup(description),
    }));
    return { results, more: query?.more_results_available ?? results.length === PAGE_SIZE };
  },
  explain({ status, headers, body }) {
    const waitMs = status === 429 ? rateLimitWaitMs(headers) : undefined;
    if (waitMs !== undefined) return { reason: "the plan's rate limit is reached", waitMs };
    const badKey = status === 401 || status === 403 || (status === 422 && /token/i.test(String(body)));
    return badKey
      ? { reason: "the key was not accepted. Set it with: vortal provider set brave --key KEY" }
      : undefined;
  },
};
