import { likeness } from "./names.ts";
import { type Box, isHidden, lineage, namesOf, type Outline, sizeOf } from "./outline.ts";
import { BUY, NAMED_BUY } from "./wording.ts";

/** What a buyer finds the price by. */
export interface Landmarks {
  /** The product's name. A page may repeat it for phones or in a bar that follows the reader. */
  headings: Box[];
  buttons: Box[];
}

const HEADING_WEIGHTS = new Map(Object.entries({ h1: 0.45, h2: 0.1, h3: 0.05 }));
const NAMED_HEADING = /name|title|heading/i;
const LONGEST_NAME = 300;
const LONGEST_LABEL = 60;
const MAX_BUTTONS = 500;

export const isUnseen = (box: Box): boolean => lineage(box).some(isHidden);

const isNamedHeading = ({ attributes }: Box): boolean =>
  ["class", "id", "itemprop"].some((name) => NAMED_HEADING.test(attributes.get(name) ?? ""));

function findHeadings(outline: Outline, titles: string[]): Box[] {
  const scored: [Box, number][] = [];
  for (const box of outline.boxes) {
    const { tag } = box;
    if (sizeOf(box) < 3 || sizeOf(box) > LONGEST_NAME || tag === "title") continue;
    const weight = HEADING_WEIGHTS.get(tag) ?? (isNamedHeading(box) ? 0 : undefined);
    if (weight === undefined) continue;
    const fit = likeness(outline.textOf(box), titles) + weight;
    if (fit < 0.45) continue;
    const aside = lineage(box).some(
      (step) =>
        step.tag === "a" ||
        step.tag === "nav" ||
        (sizeOf(step) < 2 * LONGEST_NAME && /crumb|\blogo\b/.test(namesOf(step))),
    );
    scored.push([box, fit - (aside ? 0.4 : 0) - (isUnseen(box) ? 0.08 : 0)]);
  }
  scored.sort((a, b) => b[1] - a[1]);
  return scored
    .filter(([, fit]) => fit > scored[0]![1] - 0.1)
    .slice(0, 4)
    .map(([box]) => box);
}

export function labelOf(outline: Outline, box: Box): string {
  const { attributes } = box;
  return (
    (sizeOf(box) <= LONGEST_LABEL && outline.textOf(box)) ||
    (attributes.get("value") ?? attributes.get("alt") ?? attributes.get("aria-label") ?? attributes.get("title") ?? "")
  );
}

function isBuyButton(outline: Outline, box: Box): boolean {
  const { tag, attributes } = box;
  const pressable = tag === "button" || (tag === "input" && /submit|button|image/i.test(attributes.get("type") ?? ""));
  if (!pressable && !(/btn|button|cart/i.test(attributes.get("class") ?? "") && sizeOf(box) <= LONGEST_LABEL))
    return false;
  return BUY.test(labelOf(outline, box)) || ((pressable || tag === "a") && NAMED_BUY.test(namesOf(box)));
}

export const findButtons = (outline: Outline): Box[] =>
  outline.boxes.filter((box) => isBuyButton(outline, box)).slice(0, MAX_BUTTONS);

export function findLandmarks(outline: Outline, titles: string[]): Landmarks {
  return { headings: findHeadings(outline, titles), buttons: findButtons(outline) };
}
