import { Decimal } from "decimal.js";
import { siteOf } from "../../text/url.ts";
import type { Rate, Shop, State } from "../check/state.ts";
import type { PriceWatch } from "../definition.ts";
import type { Availability } from "../read/markup/offer.ts";

/** A row of the paper's table of prices. */
export interface Offer {
  url: string;
  shop: string;
  title: string | null;
  origin: Shop["origin"];
  rating: number | null;
  amount: string | null;
  currency: string | null;
  /** Null while the shop cannot be read. */
  availability: Availability | null;
  converted: ({ amount: string; currency: string } & Rate) | null;
  seenAt: number | null;
  /** Why the last check gave no price, which makes `amount` an old one. */
  stale: string | null;
  /** From the price before. `percent` is null where the currency changed. */
  change: { from: string; currency: string | null; percent: number | null } | null;
  lowest: string | null;
  found: string | null;
}

export const isOnSale = ({ availability }: { availability: Availability | null }): boolean =>
  availability !== "OutOfStock" && availability !== "Discontinued";

export const isLive = (offer: Offer): boolean => offer.amount !== null && offer.stale === null && isOnSale(offer);

/** Offers are compared only within one of these. Empty where the currency is unknown. */
export const groupOf = ({ converted, currency }: Offer): string => converted?.currency ?? currency ?? "";

export const groupsOf = (offers: Offer[]): string[] => [
  ...new Set(offers.filter(({ amount }) => amount !== null).map(groupOf)),
];

export const costOf = ({ converted, amount }: Offer): Decimal => new Decimal(converted?.amount ?? amount ?? 0);

/** A shop goes by its host, which no page can fake, unless that is a bare address and tells a person nothing. */
function nameOf({ url, siteName }: Shop): string {
  const site = siteOf(new URL(url).href);
  return /^[\d.]+$|^\[|^localhost$/.test(site) ? (siteName ?? site) : site;
}

/** To the cent, or to four digits where cents would hide a small price. */
const rounded = (amount: Decimal): string =>
  amount.lt(1) ? amount.toFixed(Math.max(2, amount.toSignificantDigits(4).decimalPlaces())) : amount.toFixed(2);

function offerOf(shop: Shop, conversion: State["conversion"]): Offer {
  const { url, last, earlier, problem } = shop;
  const rate = conversion?.rates[last?.currency ?? ""];
  const percent =
    last && earlier?.currency === last.currency
      ? new Decimal(last.amount).div(earlier.amount).minus(1).times(100).toDecimalPlaces(1).toNumber()
      : null;
  return {
    url,
    shop: nameOf(shop),
    title: shop.title ?? null,
    origin: shop.origin,
    rating: shop.rating ?? null,
    amount: last?.amount ?? null,
    currency: last?.currency ?? null,
    availability: problem ? null : (last?.availability ?? null),
    converted:
      last && rate
        ? { amount: rounded(new Decimal(last.amount).times(rate.rate)), currency: conversion.to, ...rate }
        : null,
    seenAt: last?.at ?? null,
    stale: problem ?? null,
    change: earlier ? { from: earlier.amount, currency: earlier.currency, percent } : null,
    lowest: shop.lowest ?? null,
    found: shop.found ?? null,
  };
}

const tierOf = (offer: Offer): number => (offer.amount === null ? 3 : offer.stale ? 2 : Number(!isOnSale(offer)));

/** Cheapest first within each currency, the one with most shops leading. What cannot be bought now comes last. */
export function rankedOffers({ shops, conversion }: State): Offer[] {
  const offers = shops.map((shop) => offerOf(shop, conversion));
  const weight = (offer: Offer): number =>
    groupOf(offer) ? offers.filter((other) => groupOf(other) === groupOf(offer)).length : 0;
  return offers.toSorted(
    (a, b) =>
      tierOf(a) - tierOf(b) ||
      weight(b) - weight(a) ||
      groupOf(a).localeCompare(groupOf(b)) ||
      costOf(a).comparedTo(costOf(b)),
  );
}

export const productOf = ({ product, name }: PriceWatch, offers: Offer[]): string =>
  product ?? offers.find(({ title }) => title)?.title ?? name;
