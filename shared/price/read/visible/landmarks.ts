import type { Element } from "../../../page/element.ts";
import { textOf } from "../../../page/layout.ts";
import { likeness } from "../names.ts";
import { BUY, NAMED_BUY, PRE_ORDER, SOLD_OUT } from "../wording.ts";
import { descendantsOf, isHidden, namesOf } from "./elements.ts";
import { findSuggestions, isOutside, type Range } from "./other-products.ts";
import type { PageText } from "./page-text.ts";

/** What a buyer finds the price by. */
export interface Landmarks {
  /** The product's name. A page may repeat it for phones or in a bar that follows the reader. */
  headings: Element[];
  buttons: Element[];
  /** Where other products are suggested. Nothing there counts. */
  suggestions: Range[];
}

/** What its tag adds to the likeness between a heading and the page's titles. */
const HEADING_WEIGHTS: Record<string, number> = { h1: 0.45, h2: 0.1, h3: 0.05 };
const LEAST_FIT = 0.45;
/** Headings that fit this much worse than the best still count. */
const NEARLY_AS_FIT = 0.1;
const LONGEST_NAME = 300;
const LONGEST_LABEL = 60;
const MAX_BUTTONS = 500;

const mayBeHeading = (element: Element): boolean =>
  /^h[1-3]$/.test(element.name) ||
  ["class", "id", "itemprop"].some((name) => /name|title|heading/i.test(element.attribute(name) ?? ""));

function findHeadings(page: PageText, elements: Element[], titles: string[]): Element[] {
  const isNavigation = (element: Element): boolean =>
    /^(a|nav)$/.test(element.name) ||
    (page.sizeOf(element) < 2 * LONGEST_NAME && /crumb|\blogo\b/.test(namesOf(element)));
  const scored = elements
    .filter((element) => page.sizeOf(element) >= 3 && page.sizeOf(element) <= LONGEST_NAME && mayBeHeading(element))
    .flatMap((element) => {
      const weight = element.tag.kind === "heading" ? (HEADING_WEIGHTS[element.name] ?? 0) : 0;
      const fit = likeness(page.textOf(element), titles) + weight;
      if (fit < LEAST_FIT) return [];
      const outward = page.ancestry(element);
      return { element, score: fit - (outward.some(isNavigation) ? 0.4 : 0) - (outward.some(isHidden) ? 0.08 : 0) };
    })
    .sort((a, b) => b.score - a.score);
  return scored
    .filter(({ score }) => score > scored[0]!.score - NEARLY_AS_FIT)
    .slice(0, 4)
    .map(({ element }) => element);
}

export function labelOf(page: PageText, element: Element): string {
  // A button may hold a label for each of its states, with all but one hidden.
  const unseen = new Set(descendantsOf(element).filter(isHidden));
  const text =
    page.sizeOf(element) <= LONGEST_LABEL && (unseen.size > 0 ? textOf(element, unseen) : page.textOf(element));
  return text || (["value", "alt", "aria-label", "title"].map((name) => element.attribute(name)).find(Boolean) ?? "");
}

function isBuyButton(page: PageText, element: Element): boolean {
  const { name } = element;
  const pressable =
    name === "button" || (name === "input" && /submit|button|image/i.test(element.attribute("type") ?? ""));
  const looksPressable =
    page.sizeOf(element) <= LONGEST_LABEL && /btn|button|cart/i.test(element.attribute("class") ?? "");
  if (!pressable && !looksPressable) return false;
  const label = labelOf(page, element);
  return (
    BUY.test(label) ||
    PRE_ORDER.test(label) ||
    (name === "input" && SOLD_OUT.test(label)) ||
    ((pressable || name === "a") && NAMED_BUY.test(namesOf(element)))
  );
}

export function findLandmarks(page: PageText, titles: string[]): Landmarks {
  const suggestions = findSuggestions(page);
  const own = page.elements.filter((element) => isOutside(page, suggestions, element));
  const buttons = own.filter((element) => isBuyButton(page, element)).slice(0, MAX_BUTTONS);
  return { headings: findHeadings(page, own, titles), buttons, suggestions };
}
