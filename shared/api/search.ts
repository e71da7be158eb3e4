import * as z from "zod";
import { withoutLogin } from "../fetch/login.ts";
import { readCopy } from "../page/copy.ts";
import { hidesPaths } from "../search/file-names.ts";
import { atomOf, rowsOf } from "../search/formats.ts";
import { openTopic } from "../search/open.ts";
import { MAX_QUERY_LENGTH, requestSchema } from "../search/request.ts";
import { search } from "../search/search.ts";
import { findPage } from "../search/similar.ts";
import { completionsOf } from "../search/suggest.ts";
import { csvResponse } from "../text/csv.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema } from "../text/schema.ts";
import { route } from "./route.ts";

export const searchRoutes = {
  "GET /api/topics/{topic}/search": route({
    summary: "Search a topic's pages",
    access: "public-topic",
    query: requestSchema.extend({ format: choiceSchema("json", "csv", "atom").default("json") }),
    mediaTypes: ["text/csv", "application/atom+xml"],
    async handle(request) {
      const { platform, param, query } = request;
      const { topic, index } = await openTopic(platform, param("topic"));
      const results = await search(index, query, hidesPaths(topic, request.role));
      if (query.format === "json") return results;
      if (query.format === "csv") return csvResponse(rowsOf(results.hits), topic.name);
      const given = Object.entries(query).flatMap(([name, value]) =>
        String(value ?? "") ? [[name, String(value)]] : [],
      );
      const path = `api/topics/${encodeURIComponent(topic.name)}/search?${new URLSearchParams(Object.fromEntries(given))}`;
      const title = [topic.title ?? topic.name, query.q].filter(Boolean).join(": ");
      return new Response(atomOf({ title, url: request.baseUrl + path, hits: results.hits }), {
        headers: { "content-type": "application/atom+xml; charset=utf-8" },
      });
    },
  }),
  "GET /api/topics/{topic}/completions": route({
    summary: "Finish the last word of a query from the topic's own words",
    access: "public-topic",
    query: z.object({ q: z.string().max(MAX_QUERY_LENGTH).default("") }),
    async handle({ platform, param, query }) {
      const { index } = await openTopic(platform, param("topic"));
      return { completions: await completionsOf(index, query.q) };
    },
  }),
  "GET /api/topics/{topic}/copy": route({
    summary: "The stored copy of a page, as HTML that runs nothing and requests nothing",
    query: z.object({ id: z.string("is required").overwrite(withoutLogin) }),
    mediaTypes: ["text/html"],
    async handle({ platform, param, query }) {
      const { index } = await openTopic(platform, param("topic"));
      const { url = "", copy } = await index.stored(findPage(index, query.id));
      if (!copy) throw new Refusal(`"${query.id}" was added as text, so there is no copy of it.`, "not-found");
      const body = await readCopy(platform.blobs, copy);
      // It brings the HTML parser, which a cold search should not wait for.
      const { SAFE_COPY_HEADERS, safeCopy } = await import("../page/safe-copy.ts");
      return new Response(await safeCopy({ url, type: copy.type, body }), { headers: SAFE_COPY_HEADERS });
    },
  }),
  "GET /api/topics/{topic}/about": route({
    summary: "What a search page says of its topic",
    access: "public-topic",
    async handle({ platform, param }) {
      const { topic, index } = await openTopic(platform, param("topic"));
      return {
        name: topic.name,
        title: topic.title ?? topic.name,
        description: topic.description ?? "",
        pages: index.size,
      };
    },
  }),
};
