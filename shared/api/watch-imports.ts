import * as z from "zod";
import { importOptionsSchema, importWatches } from "../import/import.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { route } from "./route.ts";

export const watchImportRoutes = {
  "POST /api/watch-imports": route({
    summary:
      "Import a changedetection.io backup, urlwatch's or webchanges' jobs, OPML or a list of addresses. Watches that are there already stay as they are.",
    body: importOptionsSchema
      .extend({
        base64: z.base64("must be base64").optional().describe("The file, which may be gzipped"),
        text: z.string().optional().describe("In place of `base64`, for a file that is text"),
      })
      .refine(
        ({ base64, text }) => (base64 === undefined) !== (text === undefined),
        "give the file as base64 or as text",
      ),
    async handle({ platform, body: { base64, text, ...options } }) {
      const file = text === undefined ? Buffer.from(base64!, "base64") : Buffer.from(`\ufeff${text}`);
      return { ...(await importWatches(platform, file, options)), scheduleKept: await isScheduleKept(platform) };
    },
  }),
};
