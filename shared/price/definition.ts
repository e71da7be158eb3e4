import * as z from "zod";
import { notifySchema } from "../alert/recipient.ts";
import { proxySchema } from "../fetch/proxy.ts";
import { renderSchema } from "../fetch/render-setting.ts";
import { pageKey } from "../monitor/names.ts";
import { checkSchedule, scheduleSettings } from "../monitor/schedule.ts";
import { currenciesOf } from "../text/currency.ts";
import { isEncoding } from "../text/decode.ts";
import { HOUR, parseDuration } from "../text/duration.ts";
import { soleFigure } from "../text/money.ts";
import {
  choiceSchema,
  flagSchema,
  listSchema,
  nameSchema,
  settingsSchema,
  splitUrls,
  urlSchema,
} from "../text/schema.ts";

export const MAX_SHOPS = 50;

const textSchema = z.union([z.string(), z.number().transform(String)], "is required").pipe(z.string().trim());

const targetSchema = textSchema.refine(soleFigure, "must be an amount such as 250 USD or 199,99 €");

const percentSchema = textSchema
  .refine((text) => !/^0?[.,]\d+$/.test(text), "could be a share or a percentage; write it with its sign, as in 5%")
  .transform((text) => `${text.replace(/\s*%$/, "").replace(",", ".")}%`)
  .refine((text) => /^\d\d?(\.\d+)?%$/.test(text) && Number.parseFloat(text) > 0, "must be a percentage such as 5%");

const codeSchema = z
  .string()
  .trim()
  .toUpperCase()
  .refine((code) => currenciesOf(code)[0] === code, "must be a currency code such as USD or EUR");

const rateSchema = textSchema
  .transform((text) => text.replace(",", "."))
  .refine((text) => /^\d+(\.\d+)?$/.test(text) && Number(text) > 0, "must be a number such as 1.08");

export const productSchema = textSchema.pipe(
  z
    .string()
    .max(300)
    .regex(/[\p{L}\p{N}]/u, "must name the product"),
);

export const shopSchema = settingsSchema({
  url: urlSchema,
  css: z.string().trim().min(1).max(500).optional().describe("Selects the price, in place of reading the page"),
  keep: flagSchema.optional().describe("It sells the product, whatever its page is called"),
  title: z.string().max(300).optional().describe("A name that the page has taken, and that means the same product"),
});
export type GivenShop = z.output<typeof shopSchema>;

const urlOrShopSchema = z.preprocess((given) => (typeof given === "string" ? { url: given } : given), shopSchema);

export const priceWatchSchema = settingsSchema({
  name: nameSchema,
  product: productSchema
    .optional()
    .describe("Left out, it is what the pages under `urls` sell, and no other shops are looked for"),
  gtin: textSchema
    .transform((text) => text.replace(/[\s-]/g, ""))
    .refine((text) => /^\d{8,14}$/.test(text), "must be a barcode's 8 to 14 digits")
    .optional(),
  urls: listSchema(urlOrShopSchema, MAX_SHOPS, splitUrls),
  exclude: listSchema(urlSchema, 100, splitUrls).describe("Pages that are never taken as shops"),
  topics: listSchema(nameSchema, 20).describe("Where to look for shops besides the web. Empty means every topic."),
  discover: z
    .union([z.literal(false).transform(String), textSchema])
    .transform((text) => text.toLowerCase().replace(/^(false|no|off)$/, "never"))
    .refine((text) => text === "never" || (parseDuration(text) ?? 0) >= HOUR, "must be never, or 1h or more")
    .default("7d")
    .describe("How often to look for new shops"),
  ...scheduleSettings,
  below: targetSchema.optional(),
  above: targetSchema.optional(),
  drop: percentSchema.optional(),
  rise: percentSchema.optional(),
  alertOn: listSchema(choiceSchema("lowest", "cheapest", "stock", "price"), 4),
  convertTo: codeSchema.optional(),
  rates: z.record(z.string(), rateSchema).optional().describe("What one unit of each currency is worth in `convertTo`"),
  ratesUrl: urlSchema.optional().describe("Where the ECB's daily file is"),
  encoding: z
    .string()
    .trim()
    .refine(isEncoding, "must be an encoding such as windows-1251")
    .optional()
    .describe("For shops that cannot be read in the encoding that they declare"),
  proxy: proxySchema,
  render: renderSchema.optional(),
  ignoreRobots: flagSchema.optional(),
  notify: notifySchema,
})
  .superRefine(checkSchedule)
  .superRefine(({ product, urls, rates, convertTo }, context) => {
    if (product === undefined && urls.length === 0)
      context.addIssue({ code: "custom", path: ["product"], message: "is required, unless a shop's page is given" });
    const fault = (message: string): void => context.addIssue({ code: "custom", path: ["rates"], message });
    if (rates && !convertTo) fault("need a currency to convert to");
    for (const code of Object.keys(rates ?? {})) {
      if (!codeSchema.safeParse(code).success) fault(`"${code}" is not a currency code such as USD or EUR`);
    }
  });

export type PriceWatch = z.output<typeof priceWatchSchema>;

/** The entry of `urls` for a page, however its address is spelt. */
export const givenShop = ({ urls }: PriceWatch, url: string): GivenShop | undefined =>
  urls.find((shop) => pageKey(shop.url) === pageKey(url));

export const scheduleOf = ({ every, cron, timezone }: PriceWatch): Pick<PriceWatch, "every" | "cron" | "timezone"> =>
  cron ? { cron, timezone } : { every: every ?? "6h" };

export const findsShops = ({ product, discover }: PriceWatch): boolean => product !== undefined && discover !== "never";
