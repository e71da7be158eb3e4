import type { StructuredOffer } from "./markup/offer.ts";
import type { PriceCandidate } from "./visible/candidates.ts";

/** An amount with all that speaks for it. */
export interface RankedAmount {
  amount: string;
  score: number;
  candidate?: PriceCandidate;
  offer?: StructuredOffer;
}

/** On the scale of the weights in visible/candidates.ts. */
const WEIGHTS = {
  markedAndSeen: 3,
  markedOnly: 2,
  inScripts: 0.7,
  /** Of several variants, a page opens on the first that is in stock. */
  laterOffer: -1,
};
/** From this score on, an amount needs no support from the state in scripts. */
export const SURE = 3.5;
/** Below this score an amount is not reported. */
const LIKELY = 0;
/** An amount this far ahead of the next has no rival. */
const CLEAR_LEAD = 1;
/** Two amounts this close in score, with no markup to decide, are a guess unless they stand side by side. */
const TOO_CLOSE = 0.15;
const SIDE_BY_SIDE = 80;

const isBeside = (a: PriceCandidate, b: PriceCandidate): boolean => Math.abs(a.at - b.at) < SIDE_BY_SIDE;

/** Whether the page shows this amount as the price before a sale. Markup that gives it is then out of date. */
function isFormer(candidates: PriceCandidate[], value: number): boolean {
  return candidates.some(
    (price, index) =>
      price.value === value &&
      price.former &&
      [candidates[index - 1], candidates[index + 1]].some(
        (next) => next?.current && next.value < value && next.score > 1 && isBeside(next, price),
      ),
  );
}

/** Markup may have more decimals than the page shows, as 29.1583 for 29.16. */
function seenAs(amounts: Map<number, RankedAmount>, value: number): number {
  const rounded = Number(value.toFixed(2));
  return !amounts.has(value) && value >= 1 && amounts.has(rounded) ? rounded : value;
}

/** Every amount that could be the price, the likeliest first. `scripted` are those that scripts call a price. */
export function rankAmounts(
  candidates: PriceCandidate[],
  offers: StructuredOffer[],
  scripted: Set<number>,
): RankedAmount[] {
  const amounts = new Map<number, RankedAmount>();
  for (const candidate of candidates) {
    const { amount, value } = candidate;
    const score =
      candidate.score + (scripted.has(value) || scripted.has(Math.round(value * 100)) ? WEIGHTS.inScripts : 0);
    if (score > (amounts.get(value)?.score ?? Number.NEGATIVE_INFINITY))
      amounts.set(value, { amount, score, candidate });
  }
  const priced = offers.filter(({ amount }) => amount);
  const first =
    priced.find(({ source, availability }) => source === priced[0]!.source && availability !== "OutOfStock") ??
    priced[0];
  for (const offer of new Set([first ?? [], priced].flat())) {
    const value = seenAs(amounts, Number(offer.amount));
    const seen = amounts.get(value);
    if (seen?.offer || isFormer(candidates, value)) continue;
    const floor = seen?.candidate?.elsewhere && offer.source === "microdata" ? seen.score : WEIGHTS.markedOnly;
    const score =
      Math.max((seen?.score ?? Number.NEGATIVE_INFINITY) + WEIGHTS.markedAndSeen, floor) +
      (offer === first ? 0 : WEIGHTS.laterOffer);
    amounts.set(value, { amount: seen?.amount ?? offer.amount!, score, candidate: seen?.candidate, offer });
  }
  return [...amounts.values()].sort((a, b) => b.score - a.score);
}

/**
 * A server often prints the first variant and leaves it to a script to show the one that the address names, so that
 * one's price holds, unless the page shows a sale that its markup lacks.
 */
export function priceOfVariant(variant: StructuredOffer, ranked: RankedAmount[]): RankedAmount | undefined {
  const [best] = ranked;
  const same = ranked.find(({ amount }) => Number(amount) === Number(variant.amount));
  const isReduced = best?.candidate?.current && !best.offer && !same?.offer && variant.source !== "embedded";
  return isReduced ? undefined : { amount: variant.amount!, score: SURE, offer: variant, candidate: same?.candidate };
}

/** Why the first of these amounts cannot be reported, if it cannot. */
export function doubtOf([best, second, third]: RankedAmount[]): string | null {
  if (!best) return "the page shows no price";
  if (best.score < LIKELY) return "no amount on the page is clearly this product's price";
  if (best.offer || !second) return null;
  if (best.candidate?.elsewhere && second.candidate?.elsewhere && best.score - second.score < CLEAR_LEAD)
    return "the page lists several products";
  if (best.score - second.score >= TOO_CLOSE) return null;
  // Two side by side are the ends of a range, which starts at the price.
  const isRange = second.candidate && isBeside(best.candidate!, second.candidate);
  return isRange && !(third && best.score - third.score < TOO_CLOSE)
    ? null
    : `the price could be ${best.amount} or ${second.amount}`;
}
