import * as z from "zod";
import { withoutLogin } from "../fetch/login.ts";
import { choiceSchema, flagSchema, listSchema } from "../text/schema.ts";

export const MAX_QUERY_LENGTH = 10_000;

/** What a search gives only on request, because it costs more than the search itself. */
const EXTRAS = ["explain", "summaries", "counts", "clusters", "senses"] as const;

export const requestSchema = z.object({
  q: z.string().max(MAX_QUERY_LENGTH).default(""),
  limit: z.coerce.number().int().min(1).max(1000).default(10),
  offset: z.coerce.number().int().min(0).max(10_000).default(0),
  sort: choiceSchema("best", "newest").default("best"),
  plain: flagSchema.default(false).describe("Take `q` as words alone, with no operators"),
  like: z
    .string()
    .overwrite(withoutLogin)
    .optional()
    .describe("The id of a page. Finds similar pages, which `q` may narrow."),
  cluster: z.string().optional().describe("The name of one of this query's clusters"),
  sense: listSchema(z.string().trim(), 10).describe("WordNet sense keys, apart by commas"),
  with: listSchema(choiceSchema(...EXTRAS), 10).describe(`Any of ${EXTRAS.join(", ")}, apart by commas`),
});

export type SearchRequest = z.output<typeof requestSchema>;
