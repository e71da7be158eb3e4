import * as z from "zod";
import { PAGE_TYPES } from "../page/page.ts";

const explanationSchema = z
  .array(z.object({ factor: z.string(), detail: z.string(), points: z.number() }))
  .describe("With `explain`: the parts of the score, which add up to it");

const hitSchema = z.object({
  id: z.string(),
  url: z.string().nullable(),
  title: z.string(),
  snippet: z.string().describe("Plain text"),
  highlights: z.array(z.tuple([z.number(), z.number()])).describe("The start and end of each query word in `snippet`"),
  published: z.string().nullable().describe("As YYYY-MM-DD"),
  type: z.enum(PAGE_TYPES),
  storedAt: z.number().describe("When it was first indexed, in epoch milliseconds"),
  hasCopy: z.boolean(),
  gone: z.boolean().describe("Whether its site no longer serves it"),
  score: z.number(),
  summary: z.string().optional().describe("With `summaries`"),
  explanation: explanationSchema.optional(),
});

const countsSchema = z.array(z.object({ name: z.string(), count: z.number() }));

const ambiguitySchema = z.object({
  word: z.string(),
  senses: z.array(z.object({ key: z.string(), gloss: z.string(), count: z.number() })),
});

export const resultsSchema = z.object({
  total: z.number(),
  estimated: z.boolean().describe("Whether `total` is an estimate"),
  hits: z.array(hitSchema),
  didYouMean: z.string().optional().describe("The query, with each word that no page has put right"),
  types: countsSchema.optional().describe("With `counts`. Narrow to one with type:NAME in the query."),
  sites: countsSchema.optional().describe("With `counts`. Narrow to one with site:NAME in the query."),
  clusters: countsSchema.optional().describe("With `clusters`. Narrow to one with cluster=NAME."),
  ambiguous: z.array(ambiguitySchema).optional().describe("With `senses`. Narrow to one with sense=KEY."),
});

export type Results = z.output<typeof resultsSchema>;
export type Hit = z.output<typeof hitSchema>;
export type Explanation = z.output<typeof explanationSchema>;
export type Counts = z.output<typeof countsSchema>;
export type Ambiguity = z.output<typeof ambiguitySchema>;
