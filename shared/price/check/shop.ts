import { isOnSale } from "../compare/offers.ts";
import type { Reading } from "../read/page.ts";
import type { Point, Shop } from "./state.ts";

/** A price this many times the last, or that part of it, must be seen by a later check too. */
const IMPLAUSIBLE = 4;
const NEVER_PRICED = "sold out, with no price shown";

export function jumpOf({ amount, currency }: Pick<Reading, "amount" | "currency">, last: Point | undefined): number {
  if (!last || amount === null || (currency ?? last.currency) !== last.currency) return 1;
  const ratio = Number(amount) / Number(last.amount);
  return Math.max(ratio, 1 / ratio);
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
