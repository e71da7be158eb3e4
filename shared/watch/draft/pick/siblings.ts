import type { Document } from "../../../page/document.ts";
import type { Element } from "../../../page/element.ts";
import { isBlock } from "../../../page/markup/tags.ts";
import { Refusal } from "../../../text/refusal.ts";
import { isHeaderRow } from "../../items/cards.ts";
import { select, wordsOf } from "../../read/select.ts";
import { byAncestors, byPosition, childrenOf, classesOf, namesOf, tagOf } from "./selector.ts";

/** An element and its like siblings, with the step of a selector that matches them. */
interface Group {
  own: Element;
  members: Element[];
  step: string;
  isAnywhere?: true;
}

const LISTED = /^(li|tr|article|dt)$/;

const holds = ({ elements, index, endIndex }: Element, test: (element: Element) => boolean): boolean =>
  elements.slice(index, endIndex).some(test);
const isHeading = ({ tag }: Element): boolean => tag.kind === "heading";
const isLink = ({ name }: Element): boolean => name === "a";
const hasHeading = (element: Element): boolean => holds(element, isHeading);
const isCardLike = (element: Element): boolean =>
  LISTED.test(element.name) || hasHeading(element) || holds(element, isLink);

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

/** Whether two elements are the same part of two sections, or of two rows of a grid. */
function areCousins(one: Element, other: Element): boolean {
  const kindOf = (element: Element | undefined): string => (element ? `${element.name} ${classesOf(element)[0]}` : "");
  const isNamed = [one, one.parent!].some((it) => classesOf(it).length > 0 || it.name === "section");
  const isSameKind =
    kindOf(one) === kindOf(other) && (classesOf(one).length > 0 || kindOf(one.parent) === kindOf(other.parent));
  return one === other || (isNamed && isSameKind);
}

/** A section may have one entry today. The fullest list of its kind then shows what an entry is. */
function fullestGroupOf(own: Element): Group {
  const group = groupOf(own);
  if (group.members.length > 1) return group;
  const isLike = (it: Element): boolean => it.name === own.name && classesOf(it)[0] === classesOf(own)[0];
  // An article is a card by its name, however each is wrapped.
  const articles = own.name === "article" ? own.elements.filter(({ name }) => name === "article") : [];
  if (articles.length > 1 && articles.every((it, at) => it.index >= (articles[at - 1]?.endIndex ?? 0)))
    return { own, members: articles, step: "article", isAnywhere: true };
  const lists = own.elements.filter((it) => it.name === own.parent!.name && areCousins(own.parent!, it));
  const fuller = lists.map((list) => childrenOf(list).filter(isLike)).find(({ length }) => length > 1);
  return fuller ? { ...groupOf(fuller[0]!), own } : group;
}

/**
 * The nearest repeated row, or card with a heading, unless that only heads a list of links; else the level around the
 * target that has the most like siblings.
 */
function cardsAround(target: Element): Group | undefined {
  const groups: Group[] = [];
  for (let it = target; it.parent && it.name !== "body"; it = it.parent)
    if (it.tag.kind !== "cell" && (isCardLike(it) || classesOf(it).length > 0)) groups.push(fullestGroupOf(it));
  const repeated = groups.filter(({ members }) => members.length > 1);
  const mostOf = (some: Group[]): Group | undefined =>
    some.toReversed().sort((a, b) => b.members.length - a.members.length)[0];
  const whole = repeated.find(({ own, members }) => own.name === "tr" || members.every(hasHeading));
  const isSection =
    whole &&
    whole.own.name !== "tr" &&
    !holds(whole.own, (it) => isHeading(it) && (holds(it, isLink) || isLink(it.parent!)));
  const entries = isSection
    ? repeated
        .slice(0, repeated.indexOf(whole))
        .filter(({ own, members }) => isBlock(own.tag) && members.every((it) => holds(it, isLink)))
    : [];
  return (
    mostOf(entries) ??
    whole ??
    mostOf(repeated.filter(({ own }) => isCardLike(own))) ??
    mostOf(repeated) ??
    groups.find(({ own }) => LISTED.test(own.name))
  );
}

/** A selector for the card that holds `target` and all that are like it, also in other sections and rows of a grid. */
export function selectorForSiblings(
  document: Document,
  target: Element,
): { selector: string; count: number; isByPosition: boolean } {
  const group = cardsAround(target);
  if (!group) throw new Refusal("Nothing around that part is repeated. Pick one of the cards or rows of a list.");
  const { own, step, isAnywhere } = group;
  const countOf = (selector: string): number => select(document, selector).length;
  if (isAnywhere) return { selector: step, count: countOf(step), isByPosition: false };
  const parent = own.parent!;
  const fits = (selector: string): boolean => {
    const all = select(document, selector);
    const isAtHome = ({ parent: other }: Element): boolean =>
      areCousins(parent, other!) || (step.includes(".") && other!.name === parent.name);
    return all.includes(own) && all.every(isAtHome);
  };
  const within = `${tagOf(parent)} > ${step}`;
  const isShared = (selector: string): boolean => !selector.startsWith("#");
  const candidates = [
    ...(step.includes(".") ? [step] : []),
    ...namesOf(parent).map((name) => `${name} > ${step}`),
    ...byAncestors(own, [step, within]),
    within,
  ].filter(fits);
  // An id would leave out the other sections.
  const [first, widest] = [candidates[0], candidates.find(isShared)];
  const lasting = first && widest && countOf(widest) > countOf(first) ? widest : first;
  const selector = lasting ?? [...byPosition(parent)].map((path) => `${path} > ${step}`).find(fits) ?? within;
  return { selector, count: countOf(selector), isByPosition: !lasting };
}
