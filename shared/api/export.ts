import * as z from "zod";
import { cursorSchema, exportPart } from "../export/part.ts";
import { hidesPaths } from "../search/file-names.ts";
import { choiceSchema } from "../text/schema.ts";
import { getTopic } from "../topic/store.ts";
import { route } from "./route.ts";

export const exportRoutes = {
  "GET /api/topics/{topic}/export": route({
    summary: "One part of a file of a topic's pages: their text as JSON Lines or CSV, or their copies as WARC",
    query: z.object({
      format: choiceSchema("jsonl", "csv", "warc.gz").default("jsonl"),
      cursor: cursorSchema.optional(),
    }),
    async handle({ platform, param, role, query }) {
      const topic = await getTopic(platform, param("topic"));
      return exportPart(platform, topic, { ...query, hidesPaths: hidesPaths(topic, role) });
    },
  }),
};
