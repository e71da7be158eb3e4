import { Decimal } from "decimal.js";
import type { Platform } from "../ports/platform.ts";
import { isLive } from "../price/compare/offers.ts";
import { readHistory } from "../price/history.ts";
import type { PriceView } from "../price/view.ts";

export interface Fall {
  name: string;
  product: string;
  shop: string;
  url: string;
  /** What the shop asked at the time, or when it was first read if that was later. */
  was: string;
  amount: string;
  currency: string | null;
  /** When its price or stock last changed. */
  at: number;
}

/** The cheapest offer that can be bought for less than at `since`. A shop's series has a fixed greatest length. */
export async function fallOf(platform: Platform, view: PriceView, since: number): Promise<Fall | undefined> {
  const { name, product, checkedAt } = view;
  const changed = view.offers.filter((offer) => isLive(offer) && offer.change);
  if (changed.length === 0 || (checkedAt ?? 0) <= since) return undefined;
  const urls = changed.map(({ url }) => url);
  for (const { url, points } of await readHistory(platform, name, urls)) {
    const { shop, amount, currency } = changed[urls.indexOf(url)]!;
    const before = points.findLast(({ at }) => at <= since) ?? points[0];
    if (before?.currency === currency && new Decimal(amount!).lt(before.amount))
      return { name, product, shop, url, was: before.amount, amount: amount!, currency, at: points.at(-1)!.at };
  }
  return undefined;
}
