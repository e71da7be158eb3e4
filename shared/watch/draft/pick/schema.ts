import * as z from "zod";
import type { ValueDefinition } from "../../definition.ts";

export const pickSchema = z.object({
  html: z
    .string()
    .describe(
      "The page's copy. The picked element's data-vortal-picked counts its characters before the click, without spaces.",
    ),
  as: z.enum(["value", "region", "ignore", "pattern", "items"]),
  css: z.string().max(1000).optional().describe("The draft's region, in which a pattern is to match"),
  ignore: z.array(z.string().max(1000)).max(50).default([]),
});
export type PickRequest = z.output<typeof pickSchema>;

export interface Picked {
  /** A name for it as a value. */
  name: string;
  /** A row and a column, a selector, a path or a pattern. For the items of a feed, nothing. */
  source: ValueDefinition;
  /** How many items it finds. */
  count?: number;
  /** The parts that nothing on the page identifies, so that they are found by counting. */
  byPosition: ("row" | "column" | "table" | "element" | "match")[];
}
