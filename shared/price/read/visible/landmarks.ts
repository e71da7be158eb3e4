import { likeness } from "../names.ts";
import { type Box, isHidden, lineage, namesOf, type Outline, sizeOf } from "../outline.ts";
import { BUY, NAMED_BUY, SOLD_OUT } from "./wording.ts";

/** What a buyer finds the price by. */
export interface Landmarks {
  /** The product's name. A page may repeat it for phones or in a bar that follows the reader. */
  headings: Box[];
  buttons: Box[];
}

const NAMED_HEADING = /name|title|heading/i;
const LEAST_FIT = 0.45;
/** Headings that fit this much worse than the best still count. */
const NEARLY_AS_FIT = 0.1;
const LONGEST_NAME = 300;
const LONGEST_LABEL = 60;
const MAX_BUTTONS = 500;

export const isUnseen = (box: Box): boolean => lineage(box).some(isHidden);

const isNamedHeading = ({ tag, attributes }: Box): boolean =>
  !/^(h[1-3]|title)$/.test(tag) &&
  ["class", "id", "itemprop"].some((name) => NAMED_HEADING.test(attributes.get(name) ?? ""));

/** What may hold the product's name, with what that adds to its fit, the heaviest first. */
const KINDS_OF_HEADING: [weight: number, isOne: (box: Box) => boolean][] = [
  [0.45, ({ tag }) => tag === "h1"],
  [0.1, ({ tag }) => tag === "h2"],
  [0.05, ({ tag }) => tag === "h3"],
  [0, isNamedHeading],
];

const isAside = (box: Box): boolean =>
  box.tag === "a" || box.tag === "nav" || (sizeOf(box) < 2 * LONGEST_NAME && /crumb|\blogo\b/.test(namesOf(box)));

function findHeadings(outline: Outline, titles: string[]): Box[] {
  const scored: [Box, number][] = [];
  let bar = Number.NEGATIVE_INFINITY;
  for (const [weight, isOne] of KINDS_OF_HEADING) {
    // A likeness is at most 1, so a good h1 spares comparing the rest.
    if (1 + weight <= bar) break;
    for (const box of outline.boxes) {
      if (sizeOf(box) < 3 || sizeOf(box) > LONGEST_NAME || !isOne(box)) continue;
      const fit = likeness(outline.textOf(box), titles) + weight;
      if (fit < LEAST_FIT) continue;
      const score = fit - (lineage(box).some(isAside) ? 0.4 : 0) - (isUnseen(box) ? 0.08 : 0);
      scored.push([box, score]);
      bar = Math.max(bar, score - NEARLY_AS_FIT);
    }
  }
  return scored
    .filter(([, score]) => score > bar)
    .sort((a, b) => b[1] - a[1])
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
  if (!pressable && !(sizeOf(box) <= LONGEST_LABEL && /btn|button|cart/i.test(attributes.get("class") ?? "")))
    return false;
  const label = labelOf(outline, box);
  return (
    BUY.test(label) ||
    (tag === "input" && SOLD_OUT.test(label)) ||
    ((pressable || tag === "a") && NAMED_BUY.test(namesOf(box)))
  );
}

export const findButtons = (outline: Outline): Box[] =>
  outline.boxes.filter((box) => isBuyButton(outline, box)).slice(0, MAX_BUTTONS);

export function findLandmarks(outline: Outline, titles: string[]): Landmarks {
  return { headings: findHeadings(outline, titles), buttons: findButtons(outline) };
}
