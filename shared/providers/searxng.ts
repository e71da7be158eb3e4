import * as z from "zod";
import { MINUTE } from "../text/duration.ts";
import type { Provider } from "./provider.ts";

const searchReply = z.object({
  results: z.array(z.object({ url: z.string().nullish(), title: z.string().nullish(), content: z.string().nullish() })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

export const searxng: Provider = {
  label: "SearXNG",
  // It has no limit of its own, but the engines behind it ignore the words past these.
  longestQuery: { characters: 400, words: 32 },
  request: (q, page) => ({ path: "/search", parameters: { q, format: "json", pageno: page + 1 } }),
  read(json) {
    const { results, unresponsive_engines: silent } = searchReply.parse(json);
    // Some engine is nearly always down, so one alone does not explain an empty reply.
    if (results.length === 0 && silent.length > 2) {
      return { reason: `its engines did not answer (${silent.map(([name]) => name).join(", ")})`, waitMs: MINUTE };
    }
    return {
      results: results.map(({ url, title, content }) => ({
        url: url ?? "",
        title: title ?? "",
        snippet: content ?? "",
      })),
      more: results.length > 0,
    };
  },
  explain: ({ status }) =>
    status === 403 ? { reason: "HTTP 403. Add json to search.formats in its settings.yml" } : undefined,
};
