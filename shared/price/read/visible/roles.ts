import { SEAM } from "../../../text/number.ts";
import { PER_UNIT, RANGE } from "../wording.ts";
import type { PriceCandidate } from "./candidates.ts";
import { LABEL_LENGTH } from "./cues.ts";

/** On the scale of the weights in candidates.ts. */
const WEIGHTS = {
  current: 0.8,
  former: -5,
  /** With no lower price near it, the mark is often a template's leftover. */
  formerAlone: -2,
  aside: -4.5,
  /** With no fuller price near it. With one, it is an aside. */
  partialAlone: -1,
  endOfRange: -1,
};
/** In characters of text. */
const NEAR = 200;
/** Hungary's is 27%. */
const HIGHEST_TAX = 0.28;

/** A subscription takes off up to about a third, and its terms may stand between the two prices. */
const SUBSCRIPTION = { leastShare: 0.6, reach: 1500 };

const isPartial = ({ untaxed, conditional, purchase }: PriceCandidate): boolean =>
  untaxed || conditional || purchase === "subscription";

/** Two prices side by side are a range, or a reduction if anything at all says so. */
function comparePair(text: string, a: PriceCandidate, b: PriceCandidate, marked: Set<number>): void {
  if (b.start - a.end > LABEL_LENGTH || a.value === b.value) return;
  const [low, high] = a.value < b.value ? [a, b] : [b, a];
  const between = text.slice(a.end, b.start).replaceAll(SEAM, "");
  if (low === a && RANGE.test(between)) high.score += WEIGHTS.endOfRange;
  if (low.aside || isPartial(low) || high.aside || low.score < high.score - 1.5) return;
  // A style sheet may strike the first through. Their order is then all that shows, and too little against markup.
  const falls = high === a && a.sign === b.sign && /^ ?$/.test(between) && !marked.has(a.value);
  const looksReduced = high.regular || (falls && !PER_UNIT.test(text.slice(b.end, b.end + 8)));
  const reduced = low.current || (looksReduced && low.value > high.value / 4);
  if (high.former) low.current = true;
  else if (reduced && !low.former && !high.current) high.former = true;
}

/** Whether `full` is what `part` comes to with tax, or without its condition. */
function completes(full: PriceCandidate, part: PriceCandidate): boolean {
  if (!isPartial(part) || isPartial(full) || full.value <= part.value) return false;
  return part.untaxed ? !full.visiblyFormer && full.value <= part.value * (1 + HIGHEST_TAX) : !full.former;
}

/** Whether `full` may be what the thing costs without the subscription that `price` needs. */
function isOneTimePrice(full: PriceCandidate, price: PriceCandidate): boolean {
  if (full.purchase === "subscription" || full.aside || full.former || full.value <= price.value) return false;
  if (Math.abs(full.at - price.at) > SUBSCRIPTION.reach) return false;
  return full.purchase === "one-time" || (!full.elsewhere && price.value / full.value >= SUBSCRIPTION.leastShare);
}

/** The prices for subscribers or members, where the page also gives what anyone pays. */
export function findRestricted(candidates: PriceCandidate[]): PriceCandidate[] {
  const isNear = (a: PriceCandidate, b: PriceCandidate): boolean => Math.abs(a.at - b.at) < NEAR;
  const restricted = candidates.filter((price) =>
    price.purchase === "subscription"
      ? candidates.some((full) => isOneTimePrice(full, price))
      : price.conditional &&
        candidates.some((full) => isNear(full, price) && !full.aside && !full.elsewhere && completes(full, price)),
  );
  // A page that opens on the subscription repeats its price at the top, with no label.
  const hasChoice = candidates.some(({ purchase }) => purchase === "one-time");
  const repeated = new Set(
    restricted.flatMap(({ purchase, elsewhere, value }) =>
      hasChoice && purchase === "subscription" && !elsewhere ? value : [],
    ),
  );
  return candidates.filter((price) => restricted.includes(price) || (!price.purchase && repeated.has(price.value)));
}

function roleScore(price: PriceCandidate, neighbours: PriceCandidate[]): number {
  if (price.aside) return WEIGHTS.aside;
  const rivals = neighbours.filter(
    ({ aside, elsewhere, at }) => !aside && elsewhere === price.elsewhere && Math.abs(at - price.at) < NEAR,
  );
  if (price.former) {
    const isUndercut = rivals.some((rival) => rival.value < price.value && !completes(price, rival));
    return isUndercut ? WEIGHTS.former : WEIGHTS.formerAlone;
  }
  if (price.purchase === "subscription") return WEIGHTS.partialAlone;
  if (isPartial(price)) return rivals.some((rival) => completes(rival, price)) ? WEIGHTS.aside : WEIGHTS.partialAlone;
  return price.current ? WEIGHTS.current : 0;
}

/** Adds to each amount's score what its part is among those around it: the price now, the one before, a fee. */
export function scoreRoles(text: string, candidates: PriceCandidate[], marked: Set<number>): void {
  for (let index = 1; index < candidates.length; index++)
    comparePair(text, candidates[index - 1]!, candidates[index]!, marked);
  for (const [index, price] of candidates.entries()) {
    price.score += roleScore(price, candidates.slice(Math.max(0, index - 3), index + 4));
  }
}
