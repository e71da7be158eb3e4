import type { Element } from "../../../page/element.ts";
import { type Figure, figuresIn } from "../../../text/money.ts";
import { type Cues, cuesOf, PRICE_BOX } from "./cues.ts";
import { namesOf } from "./elements.ts";
import type { Landmarks } from "./landmarks.ts";
import { type Conventions, settleDecimals } from "./notation.ts";
import type { PageText } from "./page-text.ts";
import { doublings, findCards, scorePosition } from "./position.ts";

/** An amount that a buyer can see. */
export interface PriceCandidate extends Figure, Cues {
  value: number;
  element: Element;
  /** How much it looks like the product's price, by its own evidence. Above zero is likelier than not. */
  score: number;
  /** In a part of the page that looks as if it were about other things. */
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
function joins(page: PageText, whole: number, part: number): boolean {
  const [first, element] = [page.elementAt(whole), page.elementAt(part)];
  if (page.sizeOf(element) > 6 || element === first) return false;
  if (element.name === "sup" || /cent|decimal|fraction|penn|sup/.test(namesOf(element))) return true;
  const repeats = page.sizeOf(first) <= PRICE_BOX && page.textOf(first).replace(/\D/g, "") === page.textOf(element);
  return page.sizeOf(page.around(element, whole)) <= 16 && !repeats;
}

/** A number alone in its element is a price if markup gives it or the element is named so. Styles draw its sign. */
function isBarePrice(page: PageText, { amount, start, end, at }: Figure, marked: Set<number>): boolean {
  const { text } = page;
  const element = page.elementAt(at);
  if (page.sizeOf(element) > end - start + 8 || /^\s?%/.test(text.slice(end, end + 2))) return false;
  if (marked.has(Number(amount))) return amount.length > 1;
  const isCode = /^\d{6}/.test(text.slice(at, at + 6)) || /\p{L}/u.test(page.textOf(element));
  const nearest = page.ancestry(element, PRICE_BOX).slice(0, 2);
  return !isCode && nearest.some((step) => namesOf(step).includes("price"));
}

/** On a page with very many, those around the product's name. */
function findAmounts(page: PageText, { headings }: Landmarks, marked: Set<number>): Figure[] {
  const figures: Figure[] = [];
  for (const figure of figuresIn(page.text, { joins: (whole, part) => joins(page, whole, part) })) {
    const isResolution = /^\d{3,4}p$/.test(page.text.slice(figure.start, figure.end));
    const isMoney = figure.sign === undefined ? isBarePrice(page, figure, marked) : !isResolution;
    if (isMoney && Number(figure.amount) > 0) figures.push(figure);
  }
  const above = figures.filter(({ at }) => headings[0] && at < page.startOf(headings[0])).length;
  return figures.slice(Math.max(0, above - MAX_FIGURES / 2)).slice(0, MAX_FIGURES);
}

/** Every amount in a page's text, scored by itself. Those `marked` up count even with no currency beside them. */
export function findCandidates(
  page: PageText,
  landmarks: Landmarks,
  marked: Set<number>,
  conventions: Conventions,
): PriceCandidate[] {
  const figures = settleDecimals(page.text, findAmounts(page, landmarks, marked), conventions);
  const cards = findCards(
    page,
    figures.map(({ at }) => at),
  );
  return figures.map((figure, index) => {
    const element = page.elementAt(figure.at);
    const cues = cuesOf(page, figure, figures[index - 1], figures[index + 1]);
    const { score: position, elsewhere } = scorePosition(page, landmarks, cards, figure.at);
    const score =
      WEIGHTS.start +
      position +
      WEIGHTS.prose * doublings(cues.prose, 20) +
      (cues.namedPrice ? WEIGHTS.namedPrice : 0) +
      (cues.labelledPrice ? WEIGHTS.labelledPrice : 0) +
      (cues.inPhrase && !cues.namedPrice && !cues.labelledPrice ? WEIGHTS.inPhrase : 0) +
      (figure.sign === undefined ? WEIGHTS.noCurrency : 0) +
      (element.name === "option" ? WEIGHTS.option : 0);
    return { ...figure, ...cues, value: Number(figure.amount), element, score, elsewhere };
  });
}
