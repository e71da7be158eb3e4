import * as z from "zod";
import { PAGE_TYPES } from "../page/page.ts";

/** What an export says of a page that its bytes or its text may not, so that it is found as it was before. */
export const sourceMetadataSchema = z
  .object({
    published: z.iso.date(),
    type: z.enum(PAGE_TYPES),
    language: z.string().regex(/^[a-z]{2,8}$/),
    relevance: z.number().min(0).max(1).describe("Kept if the topic has no terms of its own to score it by"),
    storedAt: z.iso.datetime().describe("When it was first indexed"),
    gone: z.iso.datetime().describe("When its site was found to serve it no longer"),
    crawled: z.boolean().describe("It gives one hit with its near-duplicates, as a crawled page does"),
  })
  .partial();

export type SourceMetadata = z.output<typeof sourceMetadataSchema>;
