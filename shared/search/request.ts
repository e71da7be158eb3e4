import * as z from "zod";
import { withoutLogin } from "../fetch/login.ts";
import { languagesIn } from "../text/language-code.ts";
import { choiceSchema, flagSchema, listSchema } from "../text/schema.ts";

export const MAX_QUERY_LENGTH = 10_000;

/** What a search gives only on request, because it costs more than the search itself. */
const COMMON_EXTRAS = ["explain", "summaries", "passages", "counts"] as const;
const EXTRAS = [...COMMON_EXTRAS, "clusters", "senses"] as const;

/** What can be asked of one topic or of all. */
export const commonSchema = z.object({
  q: z.string().max(MAX_QUERY_LENGTH).default(""),
  limit: z.coerce.number().int().min(1).max(1000).default(10),
  offset: z.coerce.number().int().min(0).max(10_000).default(0),
  sort: choiceSchema("best", "newest").default("best"),
  plain: flagSchema.default(false).describe("Take `q` as words alone, with no operators"),
  exact: flagSchema.default(false).describe("Correct no typo"),
  typing: flagSchema.default(false).describe("The last word of `q` may be unfinished"),
  duplicates: flagSchema.default(false).describe("Give each near-duplicate as a hit of its own"),
  language: z
    .string()
    .refine((list) => list === "" || languagesIn(list).length > 0, "must be a language's code, such as de or pt-BR")
    .optional()
    .describe("The reader's language, whose pages come first among translations. By default Accept-Language."),
  with: listSchema(choiceSchema(...COMMON_EXTRAS), 10).describe(
    `Any of ${COMMON_EXTRAS.join(", ")}, separated by commas`,
  ),
});

export const requestSchema = commonSchema.extend({
  like: z
    .string()
    .overwrite(withoutLogin)
    .optional()
    .describe("The id of a page. Finds similar pages, which `q` may narrow."),
  cluster: z.string().optional().describe("The name of one of this query's clusters"),
  sense: listSchema(z.string().trim(), 10).describe("WordNet sense keys, separated by commas"),
  with: listSchema(choiceSchema(...EXTRAS), 10).describe(`Any of ${EXTRAS.join(", ")}, separated by commas`),
});

export type SearchRequest = z.output<typeof requestSchema>;
export type CommonRequest = Omit<SearchRequest, "like" | "cluster" | "sense">;
