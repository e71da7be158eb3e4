import * as z from "zod";
import { tool } from "./tool.ts";

const timeOf = (ms: number): string => new Date(ms).toISOString();

export const whatsNew = tool({
  title: "What is new",
  description:
    "What has happened since a time: each topic's new pages, the watched pages that changed and how, the prices that " +
    "fell, and what is broken. For more of a topic's new pages, search it with sort: newest.",
  needs: "read",
  input: { since: z.string().default("1d").describe("An ISO date or time, or a time ago such as 12h or 7d") },
  async run(api, query) {
    const { since, at, topics, watches, prices, broken, scheduleKept } = await api.call("GET /api/home", { query });
    const latest = watches.latest.map(({ changedAt, values, summary, ...watch }) => ({
      ...watch,
      at: timeOf(changedAt!),
    }));
    return {
      since: timeOf(since),
      now: timeOf(at),
      topics: topics
        .filter(({ newPages }) => newPages > 0)
        .map(({ name, newPages, newest }) => ({
          name,
          newPages,
          newest: newest.map(({ id, url, title }) => ({ title, url, id: id === url ? undefined : id })),
        })),
      watches: { changed: watches.changed, latest },
      cheaper: prices.fell.map((fall) => ({ ...fall, at: timeOf(fall.at) })),
      broken,
      warning: scheduleKept ? undefined : "Nothing is being checked, since vortal serve is not running.",
    };
  },
});
