import type { StructuredOffer } from "./markup/offer.ts";
import { likeness } from "./names.ts";
import type { PriceCandidate } from "./visible/candidates.ts";

/** An amount with all that speaks for it. */
export interface Choice {
  amount: string;
  score: number;
  shown?: PriceCandidate;
  claim?: StructuredOffer;
}

/** What markup adds to an amount that is also shown, and what it is worth alone. */
const CLAIMED = 3;
const CLAIMED_UNSEEN = 2;
const MENTIONED = 0.7;
/** Of several variants, a page opens on the first that is in stock. */
const SECOND_CLAIM = -1;
/** From this score on, the rest of the page need not be read. */
export const SURE = 3.5;
/** An amount this far ahead of the next has no rival. */
export const CLEAR_LEAD = 1;

/** The claims that are about the page's own product, new. */
export function ownClaims(claims: StructuredOffer[], titles: string[]): StructuredOffer[] {
  const fits = new Map(
    [...new Set(claims.map(({ name }) => name))].map((name) => [name, name ? likeness(name, titles) : undefined]),
  );
  const best = Math.max(0, ...[...fits.values()].map((fit) => fit ?? 0));
  // Many products, none of them the page's: a list.
  if (best < 0.5 && fits.size > 3) return claims.filter(({ source }) => source === "open-graph");
  const own = claims.filter(({ name }) => (fits.get(name) ?? best) >= best - 0.15);
  return own.some(({ used, amount }) => amount && !used) ? own.filter(({ used }) => !used) : own;
}

function partsOf(reference: string, base?: string): string[] {
  const url = URL.parse(reference, base);
  if (!url) return [];
  return [...url.searchParams.values(), ...url.hash.slice(1).split(/[=&/]/), ...url.pathname.split(/[/.]/)].filter(
    Boolean,
  );
}

/** The one variant, among several, that the page's address names. */
export function namedVariant(claims: StructuredOffer[], url: string): StructuredOffer | undefined {
  const asked = new Set(partsOf(url));
  for (const source of new Set(claims.map((claim) => claim.source))) {
    const variants = claims.filter((claim) => claim.source === source && claim.amount);
    const hits = variants.map(
      ({ ids }) =>
        new Set(ids.flatMap((id) => (/[/?#]/.test(id) ? partsOf(id, url) : id)).filter((part) => asked.has(part))).size,
    );
    const most = Math.max(...hits);
    if (variants.length > 1 && hits.indexOf(most) === hits.lastIndexOf(most)) return variants[hits.indexOf(most)];
  }
  return undefined;
}

function rank(shown: PriceCandidate[], claims: StructuredOffer[], mentioned: Set<number>): Choice[] {
  const choices = new Map<number, Choice>();
  for (const price of shown) {
    const score =
      price.score + (mentioned.has(price.value) || mentioned.has(Math.round(price.value * 100)) ? MENTIONED : 0);
    if (score > (choices.get(price.value)?.score ?? Number.NEGATIVE_INFINITY))
      choices.set(price.value, { amount: price.amount, score, shown: price });
  }
  // Markup that gives the price before a sale is believed no further.
  const isFormer = (value: number): boolean =>
    shown.some(
      (price, index) =>
        price.value === value &&
        price.former &&
        [shown[index - 1], shown[index + 1]].some(
          (next) => next?.current && next.value < value && next.score > 1 && Math.abs(next.at - price.at) < 80,
        ),
    );
  const priced = claims.filter(({ amount }) => amount);
  const first =
    priced.find(({ source, availability }) => source === priced[0]!.source && availability !== "OutOfStock") ??
    priced[0];
  for (const claim of new Set([first ?? [], priced].flat())) {
    const value = Number(claim.amount);
    const seen = choices.get(value);
    if (seen?.claim || isFormer(value)) continue;
    const floor = seen?.shown?.elsewhere && claim.source === "microdata" ? seen.score : CLAIMED_UNSEEN;
    const score =
      Math.max((seen?.score ?? Number.NEGATIVE_INFINITY) + CLAIMED, floor) + (claim === first ? 0 : SECOND_CLAIM);
    choices.set(value, { amount: seen?.amount ?? claim.amount!, score, shown: seen?.shown, claim });
  }
  return [...choices.values()].sort((a, b) => b.score - a.score);
}

/** Every amount that could be the price, the likeliest first. Scripts are searched only if their mentions can matter. */
export function rankAmounts(
  shown: PriceCandidate[],
  claims: StructuredOffer[],
  mentioned: () => Set<number>,
): Choice[] {
  const ranked = rank(shown, claims, new Set());
  const [best, second] = ranked;
  const isSettled = best && best.score >= SURE && (!second || best.score - second.score > CLEAR_LEAD + MENTIONED);
  return isSettled ? ranked : rank(shown, claims, mentioned());
}
