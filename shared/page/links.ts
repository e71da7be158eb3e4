import type { Document } from "./document.ts";
import type { Element } from "./element.ts";
import type { Layout } from "./layout.ts";

export interface ElementLink {
  /** As written. */
  href: string;
  text: string;
  element: Element;
  /** The index of the block that it stands in. It is past the last block if no text follows. */
  block: number;
}

/** A link that is left open holds the rest of its page. */
const LONGEST_TEXT = 1000;

function addressOf(element: Element): string | undefined {
  const { name } = element.tag;
  if (name === "a" || name === "area") return element.attribute("href");
  return name === "frame" || name === "iframe" ? element.attribute("src") : undefined;
}

/** A document's links and frames, in order. `layout` is that of its root. */
export function linksOf({ elements }: Document, layout: Layout): ElementLink[] {
  const links: ElementLink[] = [];
  for (let at = 0; at < elements.length; ) {
    const element = elements[at]!;
    at = element.tag.kind === "unseen" ? element.endIndex : at + 1;
    const href = addressOf(element);
    if (href === undefined) continue;
    const text = layout.textOf(element).slice(0, LONGEST_TEXT).replaceAll("\n", " ");
    links.push({ href, text, element, block: layout.blockAt(layout.startOf(element)) });
  }
  return links;
}
