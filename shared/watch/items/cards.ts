import { type Element, isElement } from "../../page/element.ts";
import { type Layout, layOut } from "../../page/layout.ts";
import type { Match } from "../../page/xpath.ts";
import { withoutTracking } from "../../text/url.ts";
import { type Anchor, anchorsOf, idOfLinks, ranked } from "./card-links.ts";
import type { Item } from "./item.ts";

/** An element that is one item, and where the watch's own settings found its parts. */
export interface Card {
  element: Element;
  id?: Match;
  title?: Match;
  link?: Match;
}

/** Such as a rank, or a count of votes. */
const LONE_NUMBER = /^[#(]?\d+(?:,\d{3})*[.)k]?$/;
/** Stands wherever the texts of two elements touch. A style sheet mostly sets them apart, but not within a word or a price. */
const TOUCH = "\u0001";
const WITHIN_WORD = new RegExp(`(?<=\\p{L})${TOUCH}(?=\\p{Ll})|(?<=[\\p{Sc}(])${TOUCH}|${TOUCH}(?=[.,;:!?)])`, "gu");

const spaced = (text: string): string =>
  text
    .replace(WITHIN_WORD, "")
    .replaceAll(TOUCH, " ")
    .replace(/\s{2,}/g, (gap) => (gap.includes("\n") ? "\n" : " "))
    .trim();

export const isHeaderRow = ({ name, children }: Element): boolean =>
  name === "tr" && !children.some((child) => isElement(child) && child.name === "td");

/** The card and all within it. A heading or a term also has what follows it, up to the next. */
function extentOf(card: Element): Element[] {
  const { elements, name, tag, parent } = card;
  let end = card.endIndex;
  const isNext = (it: Element): boolean => it.name === name || (it.tag.kind === "heading" && it.name < name);
  if (tag.kind === "heading" || name === "dt")
    while (elements[end] && elements[end]!.parent === parent && !isNext(elements[end]!)) end = elements[end]!.endIndex;
  return elements.slice(card.index, end);
}

/** The whole numbers that have an element to themselves, unless they are money. */
function loneNumbersIn(extent: Element[], layout: Layout): Element[] {
  return extent.filter((element) => {
    const [start, end] = [layout.startOf(element), layout.endOf(element)];
    const around = (): string => layout.text.slice(Math.max(0, start - 2), end + 2);
    return LONE_NUMBER.test(layout.textOf(element)) && !/\p{Sc}/u.test(around());
  });
}

/** A card's text without that of some of its elements, which are given in order. */
function textWithout(parts: Element[], extent: Element[], layout: Layout): string {
  let [text, at] = ["", layout.startOf(extent[0]!)];
  for (const part of parts) {
    if (layout.startOf(part) < at) continue;
    text += layout.text.slice(at, layout.startOf(part));
    at = layout.endOf(part);
  }
  const end = extent.reduce((last, element) => Math.max(last, layout.endOf(element)), at);
  return spaced(text + layout.text.slice(at, end));
}

/** A heading, else the words of the card's link, else its first cell that has words. */
function titleIn(extent: Element[], [own, ...others]: Anchor[], layout: Layout): Element | undefined {
  const hasWords = (element: Element): boolean => /\p{L}/u.test(layout.textOf(element));
  const overlaps = (one: Element, other: Element): boolean => one.index < other.endIndex && other.index < one.endIndex;
  // A heading that leads elsewhere names a section or a company.
  const headings = extent.filter(
    (it) =>
      /^(h[1-6]|dt|title|name)$/.test(it.name) &&
      layout.textOf(it) &&
      !others.some(({ element, url }) => url !== own!.url && overlaps(it, element)),
  );
  const isTitle =
    own && own.element.index > extent[0]!.index && own.letters > 0 && !layout.textOf(own.element).includes("\n");
  return (
    headings.find((it) => own && overlaps(it, own.element)) ??
    headings[0] ??
    (isTitle ? own.element : extent.find((it) => it.tag.kind === "cell" && hasWords(it)))
  );
}

/** A row that opens with a long number, such as a ticket's, is known by it. A rank or a count is mostly shorter. */
function serialOf(extent: Element[], layout: Layout): string | undefined {
  const cell = extent.find(({ tag }) => tag.kind === "cell");
  return cell && /^#?\d{4,}$/.exec(spaced(layout.textOf(cell)))?.[0];
}

/** The items that cards or rows of a page are. A row of headers is none, and a linked picture is one. */
export function cardItemsOf(cards: Card[], root: Element, base: string, ignored: ReadonlySet<Element>): Item[] {
  const layout = layOut(root, { omit: ignored, lines: true, boundary: TOUCH });
  const extents = cards.map(({ element }) => extentOf(element));
  const links = ranked(extents.map((extent) => anchorsOf(extent, layout, base, ignored)));
  const textAt = (match: Match | undefined): string =>
    spaced(match ? (match.text ?? layout.textOf(match.element)) : "").replaceAll("\n", " ");
  const items = cards.flatMap(({ element, id, title, link }, at): Item[] => {
    const [extent, anchors] = [extents[at]!, links[at]!];
    const [anchor] = anchors;
    const isBlank = !extent.some((it) => layout.textOf(it));
    const picture = isBlank ? extent.find((it) => it.name === "img" && !ignored.has(it)) : undefined;
    if (isHeaderRow(element) || (isBlank && !(picture && anchor))) return [];
    const heading = title?.element ?? titleIn(extent, anchors, layout);
    // XML has a link as an element of its own.
    const linked =
      link ?? extent.flatMap((it): Match | [] => (/^(link|url|loc)$/.test(it.name) ? { element: it } : []))[0];
    const reference = linked && (linked.text ?? linked.element.attribute("href") ?? textAt(linked));
    const serial = anchor ? undefined : serialOf(extent, layout);
    return [
      {
        id: textAt(id) || (reference ? undefined : (serial ?? idOfLinks(anchors))),
        title: textAt(title ?? (heading && { element: heading })) || spaced(picture?.attribute("alt") ?? ""),
        url: reference ? withoutTracking(reference, base) : anchor?.url,
        text: textWithout(heading && !title?.isAttribute ? [heading] : [], extent, layout),
        wording: (serial ?? "") + textWithout(loneNumbersIn(extent, layout), extent, layout),
        links: anchors.map(({ url }) => url).sort(),
      },
    ];
  });
  return withoutRanks(items);
}

function withoutRanks(items: Item[]): Item[] {
  const rankOf = (text: string): RegExpExecArray | null => /^#?(\d+)[.)]?(?:\s+|$)/.exec(text);
  if (!items.every(({ text }, at) => Number(rankOf(text)?.[1]) === at + 1)) return items;
  const unranked = (text: string): string => text.slice(rankOf(text)?.[0].length);
  return items.map((item) => ({ ...item, text: unranked(item.text), wording: unranked(item.wording!) }));
}
