import * as z from "zod";
import { acceptSources, sourceSchema } from "../fetch/source.ts";
import { sensesOf } from "../lexicon/senses.ts";
import { describeSense } from "../rating/describe.ts";
import { rateJob } from "../rating/job.ts";
import { describeQuery, querySchema } from "../rating/query.ts";
import { Refusal } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { topicSchema } from "../topic/definition.ts";
import { checkSenses } from "../topic/senses.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const ratingRoutes = {
  "GET /api/senses": route({
    summary: "The senses of a word or phrase in WordNet: nouns first, and the commonest first",
    query: z.object({ word: z.string("is required").trim().min(1, "is required").max(200) }),
    handle: async ({ query }) => ({ senses: sensesOf(query.word).map(describeSense) }),
  }),
  "POST /api/senses/query": route({
    summary: "A query's terms, with the senses that each was given or is inferred to have",
    access: "read",
    body: querySchema.pick({ query: true, senses: true }),
    handle: async ({ platform, body }) => ({ terms: await describeQuery(platform, body) }),
  }),
  "POST /api/senses/topic": route({
    summary: "The same for a topic, which is not saved and need not have a name yet",
    access: "read",
    body: z.looseObject({}).describe("A topic, as for POST /api/topics"),
    handle: async ({ body }) => ({ terms: checkSenses(parseInput(topicSchema, { ...body, name: "draft" })) }),
  }),
  "POST /api/rate": route({
    summary: "Filter and rate sources by what a query means. The job gives them best first, then those that failed.",
    body: querySchema.extend({
      sources: z.array(sourceSchema).max(20_000).default([]),
      search: z.number().int().min(0).max(100).default(0).describe("How many of the search provider's results to rate"),
    }),
    async handle({ platform, body: { sources, search, ...query } }) {
      if (sources.length + search === 0) throw new Refusal("Give sources to rate, or a number of search results.");
      const terms = await describeQuery(platform, query);
      const input = { query, sources: await acceptSources(platform, sources), search };
      return { ...(await startJob(platform, rateJob, input)), terms };
    },
  }),
};
