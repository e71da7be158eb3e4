import * as z from "zod";
import { newsSince } from "../news/news.ts";
import { orCurrent } from "../search/open.ts";
import { parseDuration } from "../text/duration.ts";
import { route } from "./route.ts";

/** NaN for what is no time. */
function timeOf(text: string, now: number): number {
  if (/^(0|\d{11,15})$/.test(text)) return Number(text);
  // The plus of an offset turns into a space in a query that was not escaped.
  if (/^\d{4}-\d\d-\d\d/.test(text)) return Date.parse(text.replace(/(?<=:\d\d(\.\d+)?) (?=\d\d:\d\d$)/, "+"));
  return now - (parseDuration(text) ?? Number.NaN);
}

const sinceSchema = z
  .string()
  .trim()
  .refine(
    (text) => !Number.isNaN(timeOf(text, 0)),
    "must be a date such as 2026-01-31, or a time ago such as 12h or 7d",
  )
  .default("1d")
  .describe("An ISO date or time, epoch milliseconds, or a time ago such as 7d");

export const homeRoutes = {
  "GET /api/home": route({
    summary: "What has happened since a time: new pages, changed watches, prices that fell, and what is broken",
    query: z.object({ since: sinceSchema }),
    handle: ({ platform, query, role }) =>
      orCurrent(platform, () => newsSince(platform, timeOf(query.since, platform.now()), role)),
  }),
};
