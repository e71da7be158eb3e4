import type { Element } from "../../../page/element.ts";
import type { Availability } from "../markup/offer.ts";
import * as wording from "../wording.ts";
import { isHidden, leadsAway, namesOf } from "./elements.ts";
import { type Landmarks, labelOf } from "./landmarks.ts";
import { isWithin } from "./other-products.ts";
import type { PageText } from "./page-text.ts";

export interface VisibleStock {
  availability: Availability;
  /** Said so plainly that it overrules the markup. */
  firm: boolean;
}

/** How far from the product's name and price its stock is stated, in characters of text. */
const BEFORE = 100;
const AFTER = 700;
const LONGEST_NOTICE = 70;
/** "Sorry, this product is no longer available" often goes on to apologise. */
const LONGEST_FAREWELL = 200;
const IS_CONDITIONAL = /\b(if|when|once)\b|\?/i;
/** One size, one branch or one way of delivery may be out while the product is not. */
const ONE_CHOICE =
  /swatch|variant|option|\bsizes\b|size (select|list|picker|button|item)|pickup|collect|tooltip|legend/;

const isEnabled = (element: Element): boolean =>
  element.attribute("disabled") === undefined && !/(^|[\s-])disabled(\s|$)/.test(element.attribute("class") ?? "");

/** What the page tells a buyer near the product's name, and near its price if that is at `at`. */
export function visibleStock(page: PageText, landmarks: Landmarks, at?: number): VisibleStock | undefined {
  const [heading] = landmarks.headings;
  const anchors = [at, heading && page.endOf(heading)].flatMap((anchor) => anchor ?? []);
  const anchor = anchors[0] ?? landmarks.suggestions[0]?.[0];
  if (anchor === undefined) return undefined;
  const [from, to] = [Math.max(0, Math.min(anchor, ...anchors) - BEFORE), Math.max(anchor, ...anchors) + AFTER];
  const isOwn = (element: Element, ...foreign: RegExp[]): boolean =>
    page.ancestry(element).every((step) => {
      const isShared = page.startOf(step) <= anchor && anchor <= page.endOf(step);
      const isForeign = step.name === "option" || foreign.some((names) => names.test(namesOf(step)));
      return !isHidden(step) && (isShared || !isForeign);
    });
  const notice = (words: RegExp, longest = LONGEST_NOTICE): Element | undefined => {
    for (const { line, start } of page.lines(from, to)) {
      const found = line.length <= longest && words.exec(line);
      if (!found || isWithin(landmarks.suggestions, start + found.index)) continue;
      const clause =
        line.slice(0, found.index + found[0].length) + /^[^.!]*/.exec(line.slice(found.index + found[0].length));
      const element = page.elementAt(start + found.index);
      if (!IS_CONDITIONAL.test(clause.replace(found[0], "")) && isOwn(element, wording.NAMED_ELSEWHERE, ONE_CHOICE))
        return element;
    }
    return undefined;
  };
  const states = (words: RegExp): boolean => {
    const element = notice(words);
    return element !== undefined && !page.ancestry(element).some((step) => leadsAway(step) || !isEnabled(step));
  };

  const buttons = landmarks.buttons.filter(
    (it) => page.startOf(it) >= from && page.startOf(it) <= to + AFTER && isOwn(it, wording.NAMED_ELSEWHERE),
  );
  const says = (button: Element, words: RegExp): boolean => words.test(labelOf(page, button));
  const working = buttons.filter((button) => isEnabled(button) && !says(button, wording.SOLD_OUT));
  const isSoldOut =
    buttons.some((button) => says(button, wording.SOLD_OUT)) ||
    notice(wording.SOLD_OUT) ||
    notice(wording.GONE, LONGEST_FAREWELL);
  if (isSoldOut && working.length === 0) return { availability: "OutOfStock", firm: true };
  const isInStock = notice(wording.IN_STOCK) !== undefined;
  const [first] = working;
  if ((first && says(first, wording.PRE_ORDER)) || (!isInStock && states(wording.PRE_ORDER_NOTICE)))
    return { availability: "PreOrder", firm: true };
  if ((first && says(first, wording.BACK_ORDER)) || (!isInStock && states(wording.BACK_ORDER)))
    return { availability: "BackOrder", firm: true };
  if (first || isInStock) return { availability: "InStock", firm: false };
  return notice(wording.WAITING_LIST) && { availability: "OutOfStock", firm: false };
}
