import { type Element, isElement } from "../../page/element.ts";
import { type Layout, layOut } from "../../page/layout.ts";
import type { Match } from "../../page/xpath.ts";
import { withoutTracking } from "../../text/url.ts";
import type { Item } from "./item.ts";

/** An element that is one item, and where the watch's own settings found its parts. */
export interface Card {
  element: Element;
  id?: Match;
  title?: Match;
  link?: Match;
}

interface Anchor {
  element: Element;
  url: string;
  /** Its place in the card, which the same link has in the other cards. */
  slot: string;
}

/** Such as a rank, or a count of votes. */
const LONE_NUMBER = /^[#(]?\d+(?:,\d{3})*[.)k]?$/;
/** A link in a heading, or in what is named a title, outweighs one with this much more text. */
const TITLE_WEIGHT = 1000;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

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

function anchorsOf(extent: Element[], base: string, ignored: ReadonlySet<Element>): Anchor[] {
  const [card] = extent as [Element];
  const around = card.parent?.name === "a" ? [card.parent] : [];
  return [...around, ...extent].flatMap((element) => {
    const href = element.name === "a" && !ignored.has(element) ? element.attribute("href")?.trim() : undefined;
    const url = href && href !== "#" && withoutTracking(href, base);
    if (!url) return [];
    let slot = "";
    for (let it = element; it.index > card.index; it = it.parent!)
      slot += ` ${it.name}.${it.attribute("class")?.split(" ", 1)[0] ?? ""}${it.tag.kind === "cell" ? it.parent!.children.indexOf(it) : ""}`;
    return [{ element, url, slot }];
  });
}

/** A link leads to its own item the more surely, the more its place holds a title, and another address in each card. */
function slotScores(anchors: Anchor[], layout: Layout): Map<string, number> {
  const scores = new Map<string, number>();
  const counted = new Set<string>();
  for (const { element, url, slot } of anchors) {
    if (counted.has(slot + url)) continue;
    counted.add(slot + url);
    const isTitle = / h[1-6]\.|title/i.test(slot) || extentOf(element).some(({ tag }) => tag.kind === "heading");
    const letters = layout.textOf(element).replace(/\P{L}/gu, "").length;
    scores.set(slot, (scores.get(slot) ?? 0) + 1 + letters + (isTitle && letters > 0 ? TITLE_WEIGHT : 0));
  }
  return scores;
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
  return (text + layout.text.slice(at, end)).replace(/\s{2,}/g, (gap) => (gap.includes("\n") ? "\n" : " ")).trim();
}

/** A heading, else the words of the card's link, else its first cell that has words. */
function titleIn(extent: Element[], anchor: Element | undefined, layout: Layout): Element | undefined {
  const hasWords = (element: Element): boolean => /\p{L}/u.test(layout.textOf(element));
  const isTitle =
    anchor && anchor.index > extent[0]!.index && hasWords(anchor) && !layout.textOf(anchor).includes("\n");
  return (
    extent.find((it) => /^(h[1-6]|dt|title|name)$/.test(it.name) && layout.textOf(it)) ??
    (isTitle ? anchor : extent.find((it) => it.tag.kind === "cell" && hasWords(it)))
  );
}

/** The items that cards or rows of a page are. A row of headers is none. */
export function cardItemsOf(cards: Card[], root: Element, base: string, ignored: ReadonlySet<Element>): Item[] {
  const layout = layOut(root, { omit: ignored, lines: true });
  const read = cards.map((card) => {
    const extent = extentOf(card.element);
    return { ...card, extent, anchors: anchorsOf(extent, base, ignored) };
  });
  const scores = slotScores(
    read.flatMap(({ anchors }) => anchors),
    layout,
  );
  const textAt = (match: Match | undefined): string =>
    oneLine(match ? (match.text ?? layout.textOf(match.element)) : "");
  const items = read.flatMap(({ element, extent, anchors, id, title, link }): Item[] => {
    if (isHeaderRow(element) || !extent.some((it) => layout.textOf(it))) return [];
    const [anchor] = anchors.toSorted((a, b) => scores.get(b.slot)! - scores.get(a.slot)!);
    const heading = title?.element ?? titleIn(extent, anchor?.element, layout);
    // XML has a link as an element of its own.
    const linked =
      link ?? extent.flatMap((it): Match | [] => (/^(link|url|loc)$/.test(it.name) ? { element: it } : []))[0];
    const reference = linked && (linked.text ?? linked.element.attribute("href") ?? textAt(linked));
    return [
      {
        id: textAt(id) || undefined,
        title: textAt(title ?? (heading && { element: heading })),
        url: reference ? withoutTracking(reference, base) : anchor?.url,
        text: textWithout(heading && !title?.isAttribute ? [heading] : [], extent, layout),
        wording: textWithout(loneNumbersIn(extent, layout), extent, layout),
        links: anchors.map(({ url }) => url),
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
