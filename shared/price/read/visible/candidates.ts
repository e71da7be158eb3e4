import { type Figure, figuresIn } from "../../../text/money.ts";
import { around, type Box, lineage, namesOf, type Outline, sizeOf } from "../outline.ts";
import { type Cues, cuesOf, PRICE_BOX } from "./cues.ts";
import type { Landmarks } from "./landmarks.ts";
import { type Locale, settleDecimals } from "./notation.ts";
import { doublings, Places } from "./position.ts";
import { scoreRoles } from "./roles.ts";

/** An amount that a buyer can see. */
export interface PriceCandidate extends Figure, Cues {
  value: number;
  box: Box;
  /** How much it looks like the product's price, by its own evidence. Above zero is likelier than not. */
  score: number;
  /** In a part of the page that is about other products. */
  elsewhere: boolean;
}

/** Set by hand; docs/prices.md says how they were checked. */
const WEIGHTS = {
  start: 2.5,
  namedPrice: 2,
  labelledPrice: 1,
  noCurrency: -1.5,
  inPhrase: -3.5,
  option: -2.5,
  /** For each doubling of the other words on its line. */
  prose: -0.6,
};
const MAX_FIGURES = 2000;

/** Whether a small element holds the cents or the sign of the number before it. */
function joins(outline: Outline, whole: number, part: number): boolean {
  const [first, box] = [outline.boxAt(whole), outline.boxAt(part)];
  if (sizeOf(box) > 6 || box === first) return false;
  if (box.tag === "sup" || /cent|decimal|fraction|penn|sup/.test(namesOf(box))) return true;
  const repeats = sizeOf(first) <= PRICE_BOX && outline.textOf(first).replace(/\D/g, "") === outline.textOf(box);
  return sizeOf(around(box, whole)) <= 16 && !repeats;
}

/** A number alone in its element is a price if markup gives it or the element is named so. Styles draw its sign. */
function isBarePrice(outline: Outline, { amount, start, end, at }: Figure, claimed: Set<number>): boolean {
  const { text } = outline;
  const box = outline.boxAt(at);
  if (sizeOf(box) > end - start + 8 || /^\s?%/.test(text.slice(end, end + 2))) return false;
  if (claimed.has(Number(amount))) return amount.length > 1;
  const isCode = /^\d{6}/.test(text.slice(at, at + 6)) || /\p{L}/u.test(text.slice(box.start, box.end));
  const nearest = lineage(box, PRICE_BOX).slice(0, 2);
  return !isCode && nearest.some((step) => namesOf(step).includes("price"));
}

function findAmounts(outline: Outline, claimed: Set<number>): Figure[] {
  const figures: Figure[] = [];
  for (const figure of figuresIn(outline.text, { joins: (whole, part) => joins(outline, whole, part) })) {
    const isMoney = figure.sign !== undefined || isBarePrice(outline, figure, claimed);
    if (isMoney && Number(figure.amount) > 0 && figures.push(figure) === MAX_FIGURES) break;
  }
  return figures;
}

/** Every amount in a page's text, scored. `claimed` amounts count even where no currency is written beside them. */
export function shownPrices(
  outline: Outline,
  landmarks: Landmarks,
  claimed: Set<number>,
  locale: Locale,
): PriceCandidate[] {
  const figures = settleDecimals(outline.text, findAmounts(outline, claimed), claimed, locale);
  const offsets = figures.map(({ at }) => at);
  const places = new Places(outline, landmarks, offsets);
  const shown = figures.map((figure, index): PriceCandidate => {
    const box = outline.boxAt(figure.at);
    const cues = cuesOf(outline, figure, figures[index - 1], figures[index + 1]);
    const place = places.judge(figure.at);
    const score =
      WEIGHTS.start +
      place.score +
      WEIGHTS.prose * doublings(cues.prose, 20) +
      (cues.namedPrice ? WEIGHTS.namedPrice : 0) +
      (cues.labelledPrice ? WEIGHTS.labelledPrice : 0) +
      (cues.inPhrase && !cues.namedPrice && !cues.labelledPrice ? WEIGHTS.inPhrase : 0) +
      (figure.sign === undefined ? WEIGHTS.noCurrency : 0) +
      (box.tag === "option" || box.tag === "title" ? WEIGHTS.option : 0);
    // Spreading two objects into one is many times slower.
    return Object.assign(cues, figure, { value: Number(figure.amount), box, score, elsewhere: place.elsewhere });
  });
  scoreRoles(outline.text, shown, claimed);
  return shown;
}
