import * as z from "zod";
import { acceptSources, sourcesSchema } from "../fetch/source.ts";
import { ownTermsOf, proposeTerms } from "../mining/described.ts";
import { expandJob, mineJob } from "../mining/jobs.ts";
import { sampleJob } from "../mining/samples.ts";
import { listSchema, nameSchema } from "../text/schema.ts";
import { MAX_TERMS } from "../topic/definition.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

const samples = z
  .array(z.string().regex(/^[0-9a-f]{1,64}$/, "must be the job id that POST /api/samples gave"))
  .max(1000);
const terms = listSchema(z.string().max(120), MAX_TERMS);
const description = z.string("is required").trim().max(2000);
const limit = z.number().int().min(1, "must be at least 1").max(MAX_TERMS, `must be at most ${MAX_TERMS}`);

export const miningRoutes = {
  "POST /api/samples": route({
    summary: "Read sample pages for mining or expansion. Once the job is done, its id names them for a day.",
    body: z.object({ sources: sourcesSchema }),
    handle: async ({ platform, body }) => startJob(platform, sampleJob, await acceptSources(platform, body.sources)),
  }),
  "POST /api/terms/mine": route({
    summary: "Propose defining, positive and negative terms from samples. Nothing is saved.",
    body: z.object({
      relevant: samples.min(1),
      irrelevant: samples.default([]),
      control: samples.default([]),
      limit: limit.default(100),
    }),
    handle: ({ platform, body }) => startJob(platform, mineJob, body),
  }),
  "POST /api/terms/describe": route({
    summary: "Propose terms from a description in plain words. Nothing is saved.",
    access: "read",
    body: z.object({ description: description.min(1, "is required") }),
    handle: async ({ platform, body }) => ({ terms: await proposeTerms(body.description, await platform.model()) }),
  }),
  "POST /api/terms/expand": route({
    summary: "Propose terms close in meaning to these, from samples or a topic's pages. Nothing is saved.",
    body: z
      .object({
        defining: terms,
        positive: terms,
        negative: terms,
        description: description.default("").describe("Stands for the terms, if there are none"),
        samples: samples.default([]),
        topic: nameSchema.optional(),
        limit: limit.default(30),
      })
      .refine(
        (body) => body.defining.length + body.positive.length + ownTermsOf(body.description).length > 0,
        "There is no defining or positive term to expand, and no description.",
      )
      .refine((body) => body.samples.length > 0 !== Boolean(body.topic), "Give either samples or a topic."),
    handle: ({ platform, body }) => startJob(platform, expandJob, body),
  }),
};
