import type { Document } from "../../../page/document.ts";
import type { Element } from "../../../page/element.ts";
import { Refusal } from "../../../text/refusal.ts";
import { isHeaderRow } from "../../items/cards.ts";
import { select, wordsOf } from "../../read/select.ts";
import { byAncestors, byPosition, childrenOf, classesOf, namesOf, tagOf } from "./selector.ts";

/** An element and its like siblings, with the step of a selector that matches them. */
interface Group {
  own: Element;
  members: Element[];
  step: string;
}

const LISTED = /^(li|tr|article|dt)$/;

const holds = ({ elements, index, endIndex }: Element, test: (element: Element) => boolean): boolean =>
  elements.slice(index, endIndex).some(test);
const hasHeading = (element: Element): boolean => holds(element, ({ tag }) => tag.kind === "heading");
const isCardLike = (element: Element): boolean =>
  LISTED.test(element.name) || hasHeading(element) || holds(element, ({ name }) => name === "a");

/** The same for rows with as many cells, and for cards with the same kinds of parts. */
function shapeOf(element: Element): string {
  const names = childrenOf(element).map(({ name }) => name);
  return String(element.name === "tr" ? names.length : [...new Set(names)]);
}

/** By the class that most of the siblings share. One that marks a few, such as "featured" or "odd", is passed over. */
function groupOf(own: Element): Group {
  const siblings = childrenOf(own.parent).filter((it) => it.name === own.name && wordsOf(it) && !isHeaderRow(it));
  const alike = siblings.filter((it) => shapeOf(it) === shapeOf(own));
  const [byClass] = classesOf(own)
    .map((name) => ({
      own,
      members: siblings.filter((it) => classesOf(it).includes(name)),
      step: `${tagOf(own)}.${name}`,
    }))
    .sort((a, b) => b.members.length - a.members.length);
  const isStripe = byClass && byClass.members.length < siblings.length && alike.length === siblings.length;
  if (byClass && !isStripe && (byClass.members.length > 1 || alike.length < 2)) return byClass;
  const areLike = LISTED.test(own.name) || alike.length > siblings.length / 2;
  return { own, members: areLike ? siblings : [own], step: tagOf(own) };
}

/** The nearest repeated row, or card with a heading; else the level around the target that has the most like siblings. */
function cardsAround(target: Element): Group | undefined {
  const groups: Group[] = [];
  for (let it = target; it.parent && it.name !== "body"; it = it.parent)
    if (it.tag.kind !== "cell" && (isCardLike(it) || classesOf(it).length > 0)) groups.push(groupOf(it));
  const repeated = groups.filter(({ members }) => members.length > 1);
  const mostOf = (some: Group[]): Group | undefined =>
    some.toReversed().sort((a, b) => b.members.length - a.members.length)[0];
  const isWhole = ({ own, members }: Group): boolean => own.name === "tr" || members.every(hasHeading);
  return (
    repeated.find(isWhole) ??
    mostOf(repeated.filter(({ own }) => isCardLike(own))) ??
    mostOf(repeated) ??
    groups.find(({ own }) => LISTED.test(own.name))
  );
}

/** A selector for the card that holds `target` and all that are like it, also in other rows of a grid. */
export function selectorForSiblings(
  document: Document,
  target: Element,
): { selector: string; count: number; isByPosition: boolean } {
  const group = cardsAround(target);
  if (!group) throw new Refusal("Nothing around that part is repeated. Pick one of the cards or rows of a list.");
  const { own, members, step } = group;
  const parent = own.parent!;
  const kindOf = (element: Element): string => `${element.name} ${classesOf(element)[0]}`;
  const isNamed = step.includes(".") || classesOf(parent).length > 0;
  const fits = (selector: string): boolean =>
    select(document, selector).every(
      (it) => it.parent === parent || (isNamed && kindOf(it.parent!) === kindOf(parent)),
    );
  const within = `${tagOf(parent)} > ${step}`;
  const lasting = [
    ...(step.includes(".") ? [step] : []),
    ...namesOf(parent).map((name) => `${name} > ${step}`),
    ...byAncestors(own, [step, within]),
    within,
  ].find(fits);
  const selector = lasting ?? [...byPosition(parent)].map((path) => `${path} > ${step}`).find(fits) ?? within;
  return { selector, count: Math.max(members.length, select(document, selector).length), isByPosition: !lasting };
}
