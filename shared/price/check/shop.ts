import { isOnSale } from "../compare/offers.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { showsProduct } from "../read/offer.ts";
import type { Point, Shop } from "./state.ts";

/** A price this many times the last, or that part of it, must be seen by a later check too. */
const IMPLAUSIBLE = 4;
const NEVER_PRICED = "sold out, with no price shown";

/** Whether the last check learnt nothing of the offer. A shop that is sold out, or whose price jumped, did answer. */
export const hasFailed = ({ problem, unconfirmed }: Shop): boolean =>
  problem !== undefined && problem !== NEVER_PRICED && unconfirmed === undefined;

/** How many times larger the larger of the two prices is. */
export function jumpOf(
  { amount, currency }: Pick<ExtractedOffer, "amount" | "currency">,
  last: Point | undefined,
): number {
  if (!last || amount === null || (currency ?? last.currency) !== last.currency) return 1;
  const ratio = Number(amount) / Number(last.amount);
  return Math.max(ratio, 1 / ratio);
}

function changesBetween(last: Point | undefined, point: Point): NonNullable<Shop["changes"]> {
  if (!last) return ["new"];
  const changes: Shop["changes"] = [];
  if (point.currency !== last.currency) changes.push("switched");
  else if (Number(point.amount) !== Number(last.amount))
    changes.push(Number(point.amount) < Number(last.amount) ? "fell" : "rose");
  if (!isOnSale(last) && isOnSale(point)) changes.push("restocked");
  return changes;
}

/** The shop after a reading, with a point for its history if anything changed. */
export function afterReading(before: Shop, reading: ExtractedOffer, at: number): { shop: Shop; point?: Point } {
  const { last, unconfirmed, problem, turnedInto, ...rest } = before;
  const named = showsProduct(reading) && { title: reading.name ?? before.title, gtin: reading.gtin ?? undefined };
  const shop: Shop = { ...rest, ...named, last, siteName: reading.shop ?? undefined };
  // A shop that has sold out often takes the price away.
  const amount = reading.amount ?? (isOnSale(reading) ? undefined : last?.amount);
  if (amount === undefined) {
    const changes: Shop["changes"] = last || problem ? [] : ["new"];
    return { shop: { ...shop, changes, problem: isOnSale(reading) ? reading.doubt! : NEVER_PRICED } };
  }
  if (jumpOf(reading, last) >= IMPLAUSIBLE && Number(unconfirmed) !== Number(amount)) {
    return {
      shop: { ...shop, unconfirmed: amount, problem: `a jump to ${amount} waits for the next check to confirm it` },
    };
  }
  const point = {
    at,
    amount,
    currency: reading.currency ?? last?.currency ?? null,
    availability: reading.availability,
  };
  const changes =
    problem === NEVER_PRICED && isOnSale(point)
      ? [...changesBetween(last, point), "restocked" as const]
      : changesBetween(last, point);
  const switched = changes.includes("switched");
  const repriced = switched || changes.includes("fell") || changes.includes("rose");
  const lowest = switched ? undefined : before.lowest;
  return {
    shop: {
      ...shop,
      changes,
      last: point,
      readByOldReader: undefined,
      found: reading.found ?? before.found,
      earlier: repriced ? last : before.earlier,
      lowest: isOnSale(point) && Number(amount) < Number(lowest ?? Number.POSITIVE_INFINITY) ? amount : lowest,
    },
    point: changes.length > 0 || point.availability !== last?.availability ? point : undefined,
  };
}
