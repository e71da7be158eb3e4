import * as z from "zod";
import { withDescribedTerms } from "../lexicon/description.ts";
import { seedsJob, testJob } from "../providers/jobs.ts";
import { providerSettingsSchema, providerStatus, saveSettings } from "../providers/settings.ts";
import { Refusal } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { MAX_SEEDS, topicSchema } from "../topic/definition.ts";
import { startJob } from "../work/job.ts";
import { revisionQuery, route } from "./route.ts";

export const providerRoutes = {
  "GET /api/provider": route({
    summary: "The search provider in force. Its key is never shown.",
    handle: ({ platform }) => providerStatus(platform),
  }),
  "PUT /api/provider": route({
    summary: "Choose the search provider. A key that is left out is kept, unless the provider or its URL changes.",
    query: revisionQuery,
    body: providerSettingsSchema,
    async handle({ platform, query, body }) {
      await saveSettings(platform, body, query.revision);
      return providerStatus(platform);
    },
  }),
  "POST /api/provider/test": route({
    summary: "Ask the search provider one query",
    body: z.object({ query: z.string().trim().min(1).default("search engine") }),
    handle: ({ platform, body }) => startJob(platform, testJob, body.query),
  }),
  "POST /api/seeds": route({
    summary: "Propose seeds for a topic, which need not be saved or named. Nothing is stored.",
    body: z.object({
      topic: z.record(z.string(), z.unknown(), "must be a topic's settings").describe("As for POST /api/topics"),
      limit: z.number().int().min(1).max(MAX_SEEDS).default(30),
    }),
    handle({ platform, body }) {
      const { defining, positive, negative } = withDescribedTerms(
        parseInput(topicSchema, { ...body.topic, name: "draft" }),
      );
      const terms = { defining, positive, negative };
      if (defining.length + positive.length === 0) {
        throw new Refusal("Seeds are found from a description, or from defining or positive terms. Give one of them.");
      }
      return startJob(platform, seedsJob, { terms, limit: body.limit });
    },
  }),
};
