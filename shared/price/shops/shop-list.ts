import { pageKey } from "../../monitor/names.ts";
import { DAY } from "../../text/duration.ts";
import type { Candidate, Rejected, Shop, State } from "../check/state.ts";
import { findsShops, givenShop, MAX_SHOPS, type PriceWatch } from "../definition.ts";
import { matchOffer } from "./identity.ts";

const MAX_REJECTED = 50;
const LOST_AFTER_MS = 30 * DAY;
/** A shop found by searching that asks under this part of the usual price sells something else, whatever it calls it. */
const TOO_CHEAP = 0.3;

const productKeyOf = ({ product = "", gtin = "" }: PriceWatch): string => `${product.toLowerCase()} ${gtin}`;

/** Whether a shop's prices still count now that the product is worded otherwise, or has a barcode. */
function stillSells(watch: PriceWatch, shop: Shop): boolean {
  const { product, gtin } = watch;
  const given = givenShop(watch, shop.url);
  if (product === undefined || given?.keep || shop.title === undefined) return true;
  const { verdict, differs } = matchOffer(
    { product, gtin },
    { name: shop.title, gtin: shop.gtin ?? null, used: false },
  );
  return given ? !differs : verdict !== "other";
}

/** The state as the definition now has it: without the shops that the user took away, or that sell something else. */
export function currentState(watch: PriceWatch, stored: State | undefined): State {
  const productKey = productKeyOf(watch);
  const state = stored ?? { productKey, shops: [], rejected: [], baselines: {} };
  const isReworded = state.productKey !== productKey;
  const given = new Set(watch.urls.map(({ url }) => pageKey(url)));
  const excluded = new Set(watch.exclude.map(pageKey));
  const stays = ({ url, origin }: Candidate): boolean =>
    given.has(pageKey(url)) || (origin !== "given" && findsShops(watch) && !excluded.has(pageKey(url)));
  const shops = state.shops.filter((shop) => stays(shop) && (!isReworded || stillSells(watch, shop)));
  return {
    ...state,
    productKey,
    shops,
    rejected: isReworded ? [] : state.rejected.filter(stays),
    progress: isReworded ? undefined : state.progress,
    // A shop that was dropped for a wrong price must not leave that price as the one to beat.
    baselines: shops.length < state.shops.length ? {} : state.baselines,
    conversion: state.conversion?.to === watch.convertTo ? state.conversion : undefined,
  };
}

/** The pages that a check visits: the shops, the user's URLs and any new candidates, each once. */
export function pagesToVisit(watch: PriceWatch, { shops }: State, found: Candidate[]): Candidate[] {
  const given = watch.urls.map(({ url }): Candidate => ({ url, origin: "given" }));
  const seen = new Set(watch.exclude.map(pageKey));
  return [...shops.map(({ url, origin }) => ({ url, origin })), ...given, ...found].filter(
    ({ url }) => !seen.has(pageKey(url)) && seen.add(pageKey(url)),
  );
}

/** Drops the shops that were found by a search and have long given no price. The search may find them again. */
export function withoutLostShops(state: State, now: number): State {
  const isLost = ({ origin, problem, last }: Shop): boolean =>
    origin !== "given" && problem !== undefined && last !== undefined && last.at < now - LOST_AFTER_MS;
  return { ...state, shops: state.shops.filter((shop) => !isLost(shop)) };
}

export function reject(state: State, page: Rejected): State {
  const others = state.rejected.filter(({ url }) => pageKey(url) !== pageKey(page.url));
  // Those that wait for an answer are the last to be forgotten.
  const all = [...others, page].sort((a, b) => Number(a.doubtful ?? false) - Number(b.doubtful ?? false));
  return { ...state, rejected: all.slice(-MAX_REJECTED) };
}

export function putShop(state: State, shop: Shop): State {
  const known = state.shops.some(({ url }) => url === shop.url);
  return {
    ...state,
    shops: known ? state.shops.map((other) => (other.url === shop.url ? shop : other)) : [...state.shops, shop],
    rejected: state.rejected.filter(({ url }) => pageKey(url) !== pageKey(shop.url)),
  };
}

function reasonToReject({ url, title, last }: Shop, accepted: Shop[], all: Shop[]): string | undefined {
  if (accepted.length >= MAX_SHOPS) return `the watch has ${MAX_SHOPS} shops already`;
  const duplicate = accepted.find(
    (other) =>
      new URL(other.url).host === new URL(url).host && other.title === title && other.last?.amount === last?.amount,
  );
  if (duplicate) return `the same offer as ${duplicate.url}`;
  const prices = all.flatMap((other) =>
    other.url !== url && other.last && other.last.currency === last?.currency ? Number(other.last.amount) : [],
  );
  const usual = prices.sort((a, b) => a - b)[(prices.length - 1) >> 1];
  return prices.length >= 2 && Number(last?.amount) < usual! * TOO_CHEAP
    ? `at ${last?.amount} it is too far below the usual ${usual} to be the same thing`
    : undefined;
}

/** Rejects the newly found shops that duplicate another, or are far cheaper than the rest. */
export function screenNewShops(state: State): State {
  const isNew = ({ origin, changes }: Shop): boolean => origin !== "given" && changes?.includes("new") === true;
  let screened: State = { ...state, shops: state.shops.filter((shop) => !isNew(shop)) };
  for (const shop of state.shops.filter(isNew).sort((a, b) => (b.rating ?? 0) - (a.rating ?? 0))) {
    const reason = reasonToReject(shop, screened.shops, state.shops);
    screened = reason
      ? reject(screened, { url: shop.url, origin: shop.origin, title: shop.title, reason })
      : putShop(screened, shop);
  }
  return screened;
}

/** The pages that wait for the user's yes: new ones, and shops whose page has taken another name. */
export function doubtfulPages({ shops, rejected }: State): Rejected[] {
  const renamed = shops.flatMap(({ url, origin, title, turnedInto }) =>
    turnedInto === undefined
      ? []
      : { url, origin, title: turnedInto, reason: `it was called "${title}"`, doubtful: true },
  );
  return [...renamed, ...rejected.filter(({ doubtful }) => doubtful)];
}
