import * as z from "zod";
import { troubleSchema } from "../../monitor/health.ts";
import type { TaskKind } from "../../work/task.ts";
import { AVAILABILITIES } from "../read/markup/offer.ts";

/** One task for each price watch. Its id is the watch's name. */
export const PRICE_CHECK: TaskKind = { kind: "price.check", queue: "check" };

const amountSchema = z.string().regex(/^\d+(\.\d+)?$/);

/** What a shop asked at one time. */
export const pointSchema = z.object({
  at: z.number(),
  amount: amountSchema,
  currency: z.string().nullable(),
  availability: z.enum(AVAILABILITIES).nullable(),
});
export type Point = z.output<typeof pointSchema>;

const shopSchema = z.object({
  url: z.url(),
  origin: z.enum(["given", "web", "topic"]),
  title: z.string().optional(),
  gtin: z.string().optional(),
  /** Where its address led when it was last read, if elsewhere. */
  redirectsTo: z.string().optional(),
  /** The name of the other product that the page now shows, until the user says that it is the same. */
  turnedInto: z.string().optional(),
  siteName: z.string().optional(),
  /** The browsing agent's, from 0 to 1. */
  rating: z.number().optional(),
  found: z.string().optional(),
  /** Its price was read from the rendered page. With `render: auto` it then always is. */
  rendered: z.boolean().optional(),
  last: pointSchema.optional(),
  /** The price before the present one. */
  earlier: pointSchema.optional(),
  lowest: amountSchema.optional(),
  /** Why the last check gave no price. */
  problem: z.string().optional(),
  /** A price so far from the last that another check must see it too. */
  unconfirmed: amountSchema.optional(),
  /** The price at which it was last reported as below the target. */
  alertedAmount: amountSchema.optional(),
  /** What changed since the alerts were last decided. */
  changes: z.array(z.enum(["new", "fell", "rose", "restocked", "switched", "corrected"])).optional(),
  /** Its page was last read by the reader of store format 1, which may have misread it. */
  readByOldReader: z.boolean().optional(),
});
export type Shop = z.output<typeof shopSchema>;

const candidateSchema = shopSchema.pick({ url: true, origin: true, title: true });
export type Candidate = z.output<typeof candidateSchema>;

const rejectedSchema = candidateSchema.extend({
  reason: z.string(),
  /** It may be the product, and waits for the user's yes. */
  doubtful: z.boolean().optional(),
});
export type Rejected = z.output<typeof rejectedSchema>;

const rateSchema = z.object({ rate: amountSchema, source: z.string() });
export type Rate = z.output<typeof rateSchema>;

/** What the alerts of one currency are measured from. */
const baselineSchema = z.object({ reported: amountSchema, lowest: amountSchema, cheapest: z.string() });
export type Baseline = z.output<typeof baselineSchema>;

export const stateSchema = z.object({
  shops: z.array(shopSchema),
  rejected: z.array(rejectedSchema),
  baselines: z.record(z.string(), baselineSchema),
  /** By currency, what one unit is worth in `to`. */
  conversion: z
    .object({ to: z.string(), rates: z.record(z.string(), rateSchema), problem: z.string().optional() })
    .optional(),
  /** The product and barcode that the shops were matched with. */
  productKey: z.string(),
  target: z.string().optional(),
  discovery: z.object({ at: z.number(), problem: z.string().optional() }).optional(),
  /** A check that has pages left to visit. */
  progress: z.object({ startedAt: z.number(), pending: z.array(candidateSchema) }).optional(),
  trouble: troubleSchema.optional(),
  checked: z.object({ startedAt: z.number(), at: z.number(), alerts: z.array(z.string()) }).optional(),
});
export type State = z.output<typeof stateSchema>;
