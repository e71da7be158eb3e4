import type { Element } from "../../page/element.ts";
import type { Layout } from "../../page/layout.ts";
import { withoutTracking } from "../../text/url.ts";

/** A link of a card. */
export interface Anchor {
  element: Element;
  url: string;
  /** Its place in the card, which the same link has in the other cards. */
  slot: string;
  letters: number;
  /** It is in a heading or holds one, or it is marked as a title. */
  isTitle: boolean;
}

/** A link with words, and again one that is a title, outweighs a link with this many more letters. */
const WEIGHT = 1000;

function stepOf(element: Element): string {
  const column = element.tag.kind === "cell" ? element.parent!.children.indexOf(element) : "";
  return ` ${element.name}.${element.attribute("class")?.split(" ", 1)[0] ?? ""}${column}`;
}

/** `extent` is a card and the elements that belong to it. */
export function anchorsOf(extent: Element[], layout: Layout, base: string, ignored: ReadonlySet<Element>): Anchor[] {
  const [card] = extent as [Element];
  const counts = new Map<string, number>();
  return [...(card.parent?.name === "a" ? [card.parent] : []), ...extent].flatMap((element) => {
    const href = element.name === "a" && !ignored.has(element) ? element.attribute("href")?.trim() : undefined;
    const url = href && href !== "#" && withoutTracking(href, base);
    if (!url) return [];
    const letters = layout.textOf(element).replace(/\P{L}/gu, "").length;
    let path = String(letters > 0);
    for (let it = element; it.index > card.index; it = it.parent!) path += stepOf(it);
    const within = element.elements.slice(element.index, element.endIndex).map(stepOf).join("");
    const isTitle = letters > 0 && / (h[1-6]|b|strong)\.|title/i.test(path + within);
    const nth = counts.set(path, (counts.get(path) ?? 0) + 1).get(path);
    return [{ element, url, slot: `${path} ${nth}`, letters, isTitle }];
  });
}

/**
 * Each card's links, the likeliest to be its own first. That is the one whose place has another address in every card,
 * as a company's or a tag's has not, and holds a title.
 */
export function ranked(cards: Anchor[][]): Anchor[][] {
  const scores = new Map<string, number>();
  for (const { slot, letters, isTitle } of new Map(cards.flat().map((it) => [it.slot + it.url, it])).values())
    scores.set(slot, (scores.get(slot) ?? 0) + 1 + letters + WEIGHT * (Math.sign(letters) + Number(isTitle)));
  return cards.map((anchors) => anchors.toSorted((a, b) => scores.get(b.slot)! - scores.get(a.slot)!));
}

/** Where no link is marked as the title, the likeliest may yet be a company's. The card is then known by the best two. */
export function idOfLinks([first, ...others]: Anchor[]): string | undefined {
  const second = first && !first.isTitle && others.find(({ url, letters }) => letters > 0 && url !== first.url);
  return second ? `links ${[first.url, second.url].sort().join(" ")}` : undefined;
}
