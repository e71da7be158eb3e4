import type { Availability } from "../markup/offer.ts";
import { type Box, lineage, namesOf, type Outline } from "../outline.ts";
import { isUnseen, type Landmarks, labelOf } from "./landmarks.ts";
import { IN_STOCK, NAMED_ELSEWHERE, SOLD_OUT, WAITING_LIST } from "./wording.ts";

/** How far from the product's name and price its stock is stated, in characters of text. */
const BEFORE = 100;
const AFTER = 700;
const LONGEST_NOTICE = 70;
const IS_CONDITIONAL = /\b(if|when|once)\b|\?/i;
/** One size, one branch or one way of delivery may be out while the product is not. */
const ONE_CHOICE =
  /swatch|variant|option|\bsizes\b|size (select|list|picker|button|item)|pickup|collect|tooltip|legend/;

const isEnabled = ({ attributes }: Box): boolean =>
  attributes.get("disabled") === undefined && !/(^|[\s-])disabled(\s|$)/.test(attributes.get("class") ?? "");

/** What the page tells a buyer near the price at `at`. `firm` is a notice with no working button to contradict it. */
export function shownStock(
  outline: Outline,
  { headings, buttons }: Landmarks,
  at: number | undefined,
): { availability: Availability; firm: boolean } | undefined {
  const heading = headings[0];
  const anchors = [at, heading?.end].flatMap((anchor) => anchor ?? []);
  if (anchors.length === 0) return undefined;
  const [from, to] = [Math.max(0, Math.min(...anchors) - BEFORE), Math.max(...anchors) + AFTER];
  const isOwn = (box: Box, foreign: RegExp): boolean =>
    !isUnseen(box) &&
    !lineage(box).some(
      (step) =>
        !(step.start <= anchors[0]! && anchors[0]! <= step.end) &&
        (step.tag === "option" || foreign.test(namesOf(step))),
    );
  const says = (wording: RegExp): boolean => {
    let offset = from;
    for (const line of outline.text.slice(from, to).split("\n")) {
      const found = line.length <= LONGEST_NOTICE && wording.exec(line);
      const box = found && !IS_CONDITIONAL.test(line.replace(found[0], "")) && outline.boxAt(offset + found.index);
      if (box && isOwn(box, NAMED_ELSEWHERE) && isOwn(box, ONE_CHOICE)) return true;
      offset += line.length + 1;
    }
    return false;
  };
  const own = buttons.filter(
    (button) => button.start >= from && button.start <= to + AFTER && isOwn(button, NAMED_ELSEWHERE),
  );
  const saysSoldOut = (button: Box): boolean => SOLD_OUT.test(labelOf(outline, button));
  if (own.some((button) => isEnabled(button) && !saysSoldOut(button))) return { availability: "InStock", firm: false };
  if (own.some(saysSoldOut) || says(SOLD_OUT)) return { availability: "OutOfStock", firm: true };
  if (says(IN_STOCK)) return { availability: "InStock", firm: false };
  return says(WAITING_LIST) ? { availability: "OutOfStock", firm: false } : undefined;
}
