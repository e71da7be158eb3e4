import { Decimal } from "decimal.js";
import { decideAlerts } from "../compare/triggers.ts";
import type { PriceWatch } from "../definition.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { afterReading } from "./shop.ts";
import type { Shop, State } from "./state.ts";

/*
 * Store format 1 kept no copy of a shop's page to read again. So the first reading after the upgrade has to tell a
 * price that changed from one that the old reader got wrong, which is corrected without an alert.
 */

/** Whether the page, as it is now, explains what the old reader made of it. */
export function wasMisread({ readByOldReader, last }: Shop, { amount, otherAmounts }: ExtractedOffer): boolean {
  if (!readByOldReader) return false;
  if (!last) return amount !== null;
  const old = new Decimal(last.amount);
  if (amount !== null && old.eq(amount)) return false;
  if (otherAmounts.some((other) => old.eq(other))) return true;
  if (amount === null) return false;
  const tookWrongSeparator = [100, 1000].some((factor) => old.div(factor).eq(amount) || old.times(factor).eq(amount));
  return tookWrongSeparator || old.minus(amount).abs().lt("0.01");
}

/** The shop with this reading in place of all that the old reader found. */
export function corrected(
  { url, origin, title, rating }: Shop,
  offer: ExtractedOffer,
  at: number,
): ReturnType<typeof afterReading> {
  const { shop, point } = afterReading({ url, origin, title, rating }, offer, at);
  return { shop: { ...shop, changes: ["corrected"], alertedAmount: point?.amount }, point };
}

/** Measures alerts from the corrected prices, and from the other shops' prices as they were before this check. */
export function withCorrectedBaselines(watch: PriceWatch, state: State): State {
  if (!state.shops.some(({ changes }) => changes?.includes("corrected"))) return state;
  const shops = state.shops.flatMap(({ changes = [], ...shop }) => {
    if (changes.includes("new") || changes.includes("restocked")) return [];
    return changes.includes("fell") || changes.includes("rose") ? { ...shop, last: shop.earlier } : shop;
  });
  return { ...state, baselines: decideAlerts(watch, { ...state, shops, baselines: {} }).state.baselines };
}
