import { randomUUID } from "node:crypto";
import * as z from "zod";
import { nameFromText, nameFromUrl, nameGiver } from "../monitor/names.ts";
import type { Platform } from "../ports/platform.ts";
import { type PriceWatch, priceWatchSchema } from "../price/definition.ts";
import { listPriceWatches } from "../price/store.ts";
import { urlSchema } from "../text/schema.ts";
import { listWatches } from "../watch/store.ts";

const lacksName = (given: unknown): given is Record<string, unknown> =>
  typeof given === "object" &&
  given !== null &&
  !Array.isArray(given) &&
  !Object.entries(given).some(([key, name]) => /^name$/i.test(key) && (name ?? "") !== "");

async function watchNames(platform: Platform, after?: string): Promise<string[]> {
  const { watches, next } = await listWatches(platform, after);
  return [...watches.map(({ name }) => name), ...(next ? await watchNames(platform, next) : [])];
}

/** Gives each watch that lacks a name a free one, made from its address. */
export async function nameWatches(platform: Platform, given: unknown[]): Promise<unknown[]> {
  if (!given.some(lacksName)) return given;
  const freeName = nameGiver(await watchNames(platform));
  return given.map((watch) =>
    lacksName(watch) ? { ...watch, name: freeName(nameFromUrl(urlSchema.safeParse(watch.url).data ?? "")) } : watch,
  );
}

/** Stands in for a missing name while the other settings are checked. */
export const UNNAMED = randomUUID();

export const maybeNamedPriceWatch = z
  .preprocess((given) => (lacksName(given) ? { ...given, name: UNNAMED } : given), priceWatchSchema)
  .meta({ required: [] }) as z.ZodType<PriceWatch, Partial<z.input<typeof priceWatchSchema>>>;

/** A free name, made from the product or else from its first shop's address. */
export async function priceWatchName(platform: Platform, { product = "", urls }: PriceWatch): Promise<string> {
  const freeName = nameGiver((await listPriceWatches(platform)).map(({ definition }) => definition.name));
  return freeName(nameFromText(product) || (urls[0] ? nameFromUrl(urls[0].url) : "product"));
}
