import { lookAt } from "../../fetch/fetch-page.ts";
import type { Platform } from "../../ports/platform.ts";
import { isOnSale } from "../compare/offers.ts";
import { type PriceWatch, shopKey } from "../definition.ts";
import type { Reading } from "../read/page.ts";
import { type Inspection, inspectShop } from "../shops/inspect.ts";
import type { Candidate, Point, Shop } from "./state.ts";

export type Visit =
  | { kind: "read"; reading: Reading; rating?: number }
  | { kind: "other"; reason: string; title?: string }
  | { kind: "unread"; reason: string }
  | { kind: "later"; after: number };

/** A price this many times the last, or that part of it, needs a second request; the larger one, a later check. */
const SURPRISING = 1.5;
const IMPLAUSIBLE = 4;
const NEVER_PRICED = "sold out, with no price shown";

function jumpOf({ amount, currency }: Pick<Reading, "amount" | "currency">, last: Point | undefined): number {
  if (!last || amount === null || (currency ?? last.currency) !== last.currency) return 1;
  const ratio = Number(amount) / Number(last.amount);
  return Math.max(ratio, 1 / ratio);
}

export async function visit(
  platform: Platform,
  watch: PriceWatch,
  { url }: Candidate,
  known: Shop | undefined,
  since: number,
): Promise<Visit> {
  const given = watch.urls.find((shop) => shopKey(shop.url) === shopKey(url));
  const standing: Inspection["standing"] = given ? (given.keep ? "kept" : "given") : known ? "named" : "found";
  const read = async (notBefore: number): Promise<Visit> => {
    const look = await lookAt(platform, { url, ignoreRobots: watch.ignoreRobots }, notBefore);
    if (look.kind === "later") return look;
    if (look.kind !== "page") return { kind: "unread", reason: look.reason };
    // The address as given, since a redirect may drop the variant that it names.
    const page = { url, type: look.type, body: look.body };
    const wanted = { product: watch.product, gtin: watch.gtin };
    const verdict = await platform.compute(inspectShop, { page, css: given?.css, wanted, standing });
    if ("unreadable" in verdict) return { kind: "unread", reason: verdict.unreadable };
    const { reading, rating, objection } = verdict;
    return objection
      ? { kind: "other", reason: objection, title: reading.name ?? undefined }
      : { kind: "read", reading, rating };
  };
  const first = await read(since);
  if (first.kind !== "read" || jumpOf(first.reading, known?.last) < SURPRISING) return first;
  const second = await read(platform.now());
  if (second.kind !== "read" || jumpOf(second.reading, known?.last) < SURPRISING) return second;
  const agree = Number(second.reading.amount) === Number(first.reading.amount);
  return agree
    ? second
    : { kind: "unread", reason: `it showed ${first.reading.amount}, then ${second.reading.amount}` };
}

function newsOf(last: Point | undefined, point: Point): NonNullable<Shop["news"]> {
  if (!last) return ["new"];
  const news: Shop["news"] = [];
  if (point.currency !== last.currency) news.push("switched");
  else if (Number(point.amount) !== Number(last.amount))
    news.push(Number(point.amount) < Number(last.amount) ? "fell" : "rose");
  if (!isOnSale(last) && isOnSale(point)) news.push("restocked");
  return news;
}

/** The shop after a reading, with a point for its history if anything changed. */
export function afterReading(before: Shop, reading: Reading, at: number): { shop: Shop; point?: Point } {
  const { last, unconfirmed, trouble, ...rest } = before;
  const shop: Shop = { ...rest, last, title: reading.name ?? before.title, siteName: reading.shop ?? undefined };
  // A shop that has sold out often takes the price away.
  const amount = reading.amount ?? (isOnSale(reading) ? undefined : last?.amount);
  if (amount === undefined) {
    const news: Shop["news"] = last || trouble ? [] : ["new"];
    return { shop: { ...shop, news, trouble: isOnSale(reading) ? reading.doubt! : NEVER_PRICED } };
  }
  if (jumpOf(reading, last) >= IMPLAUSIBLE && Number(unconfirmed) !== Number(amount)) {
    return {
      shop: { ...shop, unconfirmed: amount, trouble: `a jump to ${amount} waits for the next check to confirm it` },
    };
  }
  const point = {
    at,
    amount,
    currency: reading.currency ?? last?.currency ?? null,
    availability: reading.availability,
  };
  const news =
    trouble === NEVER_PRICED && isOnSale(point) ? [...newsOf(last, point), "restocked" as const] : newsOf(last, point);
  const switched = news.includes("switched");
  const repriced = switched || news.includes("fell") || news.includes("rose");
  const lowest = switched ? undefined : before.lowest;
  return {
    shop: {
      ...shop,
      news,
      last: point,
      found: reading.found ?? before.found,
      earlier: repriced ? last : before.earlier,
      lowest: isOnSale(point) && Number(amount) < Number(lowest ?? Number.POSITIVE_INFINITY) ? amount : lowest,
    },
    point: news.length > 0 || point.availability !== last?.availability ? point : undefined,
  };
}
