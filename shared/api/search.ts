import { z } from "zod";
import { MAX_QUERY_LENGTH, parseQuery, plainQuery } from "../search/query.ts";
import { search } from "../search/search.ts";
import { flagSchema } from "../text/schema.ts";
import { getTopic } from "../topic/store.ts";
import { route } from "./route.ts";

export const searchRoutes = {
  "GET /api/topics/{topic}/search": route({
    summary: "Search a topic's pages",
    access: "public-topic",
    query: z.object({
      q: z.string().max(MAX_QUERY_LENGTH).default(""),
      limit: z.coerce.number().int().min(1).max(1000).default(10),
      offset: z.coerce.number().int().min(0).max(10_000).default(0),
      plain: flagSchema.default(false),
    }),
    async handle({ platform, param, query }) {
      const topic = await getTopic(platform, param("topic"));
      return search(platform, topic, query.plain ? plainQuery(query.q) : parseQuery(query.q), query);
    },
  }),
};
