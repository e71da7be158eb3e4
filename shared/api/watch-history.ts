import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { attachment } from "../text/attachment.ts";
import { csvResponse } from "../text/csv.ts";
import { Refusal } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { openPart, readPart } from "../watch/history/parts.ts";
import { seriesOf, seriesRows } from "../watch/history/series.ts";
import { getVersion, listVersions, type Version, type VersionRange } from "../watch/history/versions.ts";
import { getWatch } from "../watch/store.ts";
import { route } from "./route.ts";

export type HistoryEntry = Omit<Version, "parts"> & { screenshot?: true };

const numberSchema = z.coerce
  .number("a version is a whole number")
  .int()
  .min(1)
  .max(10 ** 12);
const pagingSchema = z.object({
  before: numberSchema.optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
const valueSchema = z.object({ value: z.string().optional() });

const EXTENSIONS: [RegExp, string][] = [
  [/html/, "html"],
  [/pdf/, "pdf"],
  [/json/, "json"],
  [/csv/, "csv"],
  [/xml/, "xml"],
  [/^text/, "txt"],
];

const entryOf = ({ parts, ...entry }: Version): HistoryEntry => ({ ...entry, screenshot: parts?.screenshot && true });

async function historyPage(
  platform: Platform,
  name: string,
  range: VersionRange,
): Promise<{ versions: HistoryEntry[]; next?: number }> {
  const versions = await listVersions(platform, (await getWatch(platform, name)).id, { ...range, descending: true });
  return {
    versions: versions.map(entryOf),
    next: versions.length === range.limit ? versions.at(-1)!.version : undefined,
  };
}

export const watchHistoryRoutes = {
  "GET /api/watches/{watch}/history": route({
    summary: "What a watch saw and why each rule did or did not fire, newest first. Pass `next` as `before` for more.",
    query: pagingSchema,
    handle: ({ platform, param, query }) => historyPage(platform, param("watch"), query),
  }),
  "GET /api/watches/{watch}/downloads": route({
    summary: "The versions that download() has kept for good, newest first",
    query: pagingSchema,
    handle: ({ platform, param, query }) => historyPage(platform, param("watch"), { ...query, section: "download" }),
  }),
  "GET /api/watches/{watch}/history/{version}": route({
    summary: "One version, with all that is watched set word by word against the one before it, or against `from`",
    query: z.object({ from: numberSchema.optional() }),
    async handle({ platform, param, query }): Promise<HistoryEntry> {
      const { id } = await getWatch(platform, param("watch"));
      const version = await getVersion(platform, id, parseInput(numberSchema, param("version")));
      const earlier = query.from ? await getVersion(platform, id, query.from) : undefined;
      const { wholeDifference } = await import("../watch/history/changes.ts");
      return { ...entryOf(version), difference: await wholeDifference(platform, id, version, earlier) };
    },
  }),
  "GET /api/watches/{watch}/history/{version}/page": route({
    summary: "A version's page as it was served, as a file to save",
    mediaTypes: ["application/octet-stream"],
    async handle({ platform, param }) {
      const { id, name } = await getWatch(platform, param("watch"));
      const { version, page, parts } = await getVersion(platform, id, parseInput(numberSchema, param("version")));
      const body = await openPart(platform, id, parts?.page);
      if (!body) throw new Refusal(`Entry ${version} of the history has no page.`, "not-found");
      const extension = EXTENSIONS.find(([type]) => type.test(page!.type))?.[1] ?? "bin";
      // Under its own type, a browser might run it as a page of this origin.
      const headers = {
        "content-type": "application/octet-stream",
        "content-disposition": attachment(`${name}-${version}.${extension}`),
      };
      return new Response(new Uint8Array(body), { headers });
    },
  }),
  "GET /api/watches/{watch}/history/{version}/screenshot": route({
    summary: "How a version looked, if its page was rendered",
    mediaTypes: ["image/jpeg"],
    async handle({ platform, param }) {
      const { id, name } = await getWatch(platform, param("watch"));
      const { version, parts } = await getVersion(platform, id, parseInput(numberSchema, param("version")));
      const picture = await readPart(platform, id, parts?.screenshot);
      if (!picture)
        throw new Refusal(
          `Entry ${version} has no screenshot. One is kept where a page's scripts were run.`,
          "not-found",
        );
      const headers = { "content-type": "image/jpeg", "content-disposition": attachment(`${name}-${version}.jpg`) };
      return new Response(new Uint8Array(picture), { headers });
    },
  }),
  "GET /api/watches/{watch}/series": route({
    summary: "Each value, or the one named, at every version",
    query: valueSchema,
    handle: async ({ platform, param, query }) =>
      seriesOf(platform, (await getWatch(platform, param("watch"))).id, query.value),
  }),
  "GET /api/watches/{watch}/series.csv": route({
    summary: "The same for a spreadsheet",
    mediaTypes: ["text/csv"],
    query: valueSchema,
    async handle({ platform, param, query }) {
      const { id, name } = await getWatch(platform, param("watch"));
      return csvResponse(seriesRows(await seriesOf(platform, id, query.value)), name);
    },
  }),
};
