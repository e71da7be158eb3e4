import * as z from "zod";
import type { Client } from "../node-client.ts";
import { tool } from "./tool.ts";

/** Enough to say what happened. The page itself has the rest. */
const LONGEST_CHANGE = 400;
/** A failed check or an edit may have come since the change. */
const VERSIONS_READ = 5;

async function lastChangeOf(api: Client, watch: string): Promise<object> {
  const { versions } = await api.call("GET /api/watches/{watch}/history", {
    params: { watch },
    query: { limit: VERSIONS_READ },
  });
  const { changes = [], difference = [] } = versions.find(({ changed }) => changed) ?? {};
  const textOf = (kind: string): string | undefined =>
    difference
      .flatMap((part) => (part.kind === kind ? part.text.trim() : []))
      .join(" … ")
      .slice(0, LONGEST_CHANGE) || undefined;
  return changes.length > 0
    ? { changes: changes.slice(0, 10) }
    : { added: textOf("added"), removed: textOf("removed") };
}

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
    const changed = watches.latest.map(async ({ name, url, changedAt }) => ({
      name,
      url,
      at: timeOf(changedAt!),
      ...(await lastChangeOf(api, name)),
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
      watches: { changed: watches.changed, latest: await Promise.all(changed) },
      cheaper: prices.fell.map((fall) => ({ ...fall, at: timeOf(fall.at) })),
      broken,
      warning: scheduleKept ? undefined : "Nothing is being checked, since vortal serve is not running.",
    };
  },
});
