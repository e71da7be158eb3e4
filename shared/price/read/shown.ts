import { type Figure, figuresIn, SEAM } from "../money.ts";
import type { Landmarks } from "./landmarks.ts";
import { around, type Box, holds, lineage, namesOf, type Outline, sizeOf } from "./outline.ts";
import { doublings, Places } from "./place.ts";
import * as wording from "./wording.ts";

/** An amount that a buyer can see. */
export interface Shown extends Figure {
  value: number;
  box: Box;
  /** How much it looks like the product's price, by its own evidence. Above zero is likelier than not. */
  score: number;
  /** Struck through, or labelled as the price before. */
  former: boolean;
  /** Labelled or named as the price now. */
  current: boolean;
  /** A saving, a delivery charge, an instalment or the like. */
  aside: boolean;
  /** In a part of the page that is about other products. */
  elsewhere: boolean;
}

/** Set by hand and checked on half of the labelled pages; see docs/prices.md. */
const WEIGHTS = {
  start: 2.5,
  namedPrice: 2,
  labelledPrice: 1,
  current: 0.8,
  noCurrency: -1.5,
  former: -5,
  aside: -4.5,
  formerAlone: -2,
  option: -2.5,
  /** For each doubling of the other words on its line. */
  prose: -0.6,
};

/** An element with no more text than this is about the price inside it, and not about the product. */
const PRICE_BOX = 60;
const LABEL_LENGTH = 32;
const MAX_FIGURES = 2000;

const plain = (text: string): string => text.replaceAll(SEAM, " ");

function joins(outline: Outline, whole: number, part: number): boolean {
  const box = outline.boxAt(part);
  const both = around(box, whole);
  if (sizeOf(box) > 6 || box === outline.boxAt(whole)) return false;
  const repeats = outline.textOf(outline.boxAt(whole)).replace(/\D/g, "") === outline.textOf(box);
  return box.tag === "sup" || (sizeOf(both) <= 16 && !repeats) || /cent|decimal|fraction|penn|sup/.test(namesOf(box));
}

const isStruck = ({ tag, attributes }: Box): boolean =>
  tag === "del" || tag === "s" || tag === "strike" || /line-through/.test(attributes.style ?? "");

/** The words that lead up to a figure and those that follow it, short of its neighbours. */
function wordsAround(
  text: string,
  figure: Figure,
  previous: Figure | undefined,
  next: Figure | undefined,
): { before: string; after: string; line: number } {
  const from = Math.max(previous?.end ?? 0, figure.start - 400);
  const lines = plain(text.slice(from, figure.start)).split("\n");
  const own = lines.at(-1)!;
  const above = lines.length > 2 || (lines.length === 2 && !previous) ? lines.at(-2)! : "";
  const labelAbove =
    !/\p{L}/u.test(own) && above.length <= LABEL_LENGTH && (above.endsWith(":") || above.split(" ").length <= 2);
  const after = plain(text.slice(figure.end, Math.min(next?.start ?? text.length, figure.end + 400))).split(
    "\n",
    1,
  )[0]!;
  return { before: (labelAbove ? above : own).slice(-LABEL_LENGTH), after, line: own.length + after.length };
}

/** Of two prices side by side, the higher is the former one if anything at all says so. */
function markReductions(shown: Shown[], regular: Set<Shown>): void {
  for (let index = 1; index < shown.length; index++) {
    const [a, b] = [shown[index - 1]!, shown[index]!];
    const [low, high] = a.value < b.value ? [a, b] : [b, a];
    if (b.start - a.end > LABEL_LENGTH || low.value === high.value) continue;
    if (low.aside || high.aside || low.score < high.score - 1.5) continue;
    if (high.former) low.current = true;
    else if (!low.former && !high.current && (low.current || (regular.has(high) && low.value > high.value / 4)))
      high.former = true;
  }
}

/** Every amount in a page's text, scored. `claimed` amounts count even where no currency is written beside them. */
export function shownPrices(outline: Outline, landmarks: Landmarks, claimed: Set<number>): Shown[] {
  const { text } = outline;
  const closeTo = (figure: Figure): Box[] => lineage(outline.boxAt(figure.at), PRICE_BOX);
  const isBarePrice = (figure: Figure): boolean => {
    const box = outline.boxAt(figure.at);
    if (sizeOf(box) > figure.end - figure.start + 8 || /^\s?%/.test(text.slice(figure.end, figure.end + 2)))
      return false;
    if (claimed.has(Number(figure.amount))) return figure.amount.length > 1;
    const isCode = /^\d{6}/.test(text.slice(figure.at, figure.at + 6)) || /\p{L}/u.test(outline.textOf(box));
    return (
      !isCode &&
      closeTo(figure)
        .slice(0, 2)
        .some((step) => /price/.test(namesOf(step)))
    );
  };
  const figures: Figure[] = [];
  for (const figure of figuresIn(text, { joins: (whole, part) => joins(outline, whole, part) })) {
    if (Number(figure.amount) > 0 && (figure.sign !== undefined || isBarePrice(figure))) figures.push(figure);
    if (figures.length === MAX_FIGURES) break;
  }
  const places = new Places(
    outline,
    landmarks,
    figures.map(({ at }) => at),
  );
  const regular = new Set<Shown>();
  const shown = figures.map((figure, index): Shown => {
    const [previous, next] = [figures[index - 1], figures[index + 1]];
    const box = outline.boxAt(figure.at);
    const close = closeTo(figure);
    const differs = (other: Figure | undefined): other is Figure =>
      other !== undefined && other.amount !== figure.amount;
    const own = close.filter((step) => ![previous, next].some((other) => differs(other) && holds(step, other.at)));
    const names = own.map(namesOf).join(" | ");
    const { before, after, line } = wordsAround(text, figure, previous, next);
    const saidNow = wording.CURRENT.test(before.slice(-16));
    const former =
      close.some(isStruck) || wording.NAMED_FORMER.test(names) || (!saidNow && wording.FORMER.test(before));
    const signed =
      /(?:[-−]|\+ ?|\(- ?)$/.test(text.slice(Math.max(0, figure.start - 4), figure.start).replaceAll(SEAM, "")) &&
      !(previous && figure.start - previous.end < 6);
    const aside =
      signed ||
      wording.NAMED_ASIDE.test(names) ||
      (!saidNow && wording.ASIDE_BEFORE.test(before)) ||
      wording.ASIDE_AFTER.test(after);
    const place = places.judge(figure.at);
    const score =
      WEIGHTS.start +
      place.score +
      WEIGHTS.prose * doublings(line, 20) +
      ([box, ...close, close.at(-1)?.parent].some((step) => step && wording.NAMED_PRICE.test(namesOf(step)))
        ? WEIGHTS.namedPrice
        : 0) +
      (wording.PRICE.test(before) ? WEIGHTS.labelledPrice : 0) +
      (figure.sign === undefined ? WEIGHTS.noCurrency : 0) +
      (box.tag === "option" || box.tag === "title" ? WEIGHTS.option : 0);
    const current = saidNow || wording.NAMED_CURRENT.test(names) || own.some(({ tag }) => tag === "ins");
    const price = {
      ...figure,
      value: Number(figure.amount),
      box,
      score,
      former,
      current,
      aside,
      elsewhere: place.elsewhere,
    };
    if (wording.NAMED_REGULAR.test(names)) regular.add(price);
    return price;
  });
  markReductions(shown, regular);
  for (const [index, price] of shown.entries()) {
    const undercut = shown
      .slice(Math.max(0, index - 3), index + 4)
      .some((other) => other.value < price.value && !other.aside && Math.abs(other.at - price.at) < 200);
    if (price.aside) price.score += WEIGHTS.aside;
    else if (price.former) price.score += undercut ? WEIGHTS.former : WEIGHTS.formerAlone;
    else if (price.current) price.score += WEIGHTS.current;
  }
  return shown;
}
