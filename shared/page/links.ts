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

/** The attribute in which each kind of link has its address. */
const ADDRESSES = new Map(Object.entries({ a: "href", area: "href", frame: "src", iframe: "src" }));

/** A document's links and frames, in order. `layout` is that of its root. */
export function linksOf({ elements }: Document, layout: Layout): ElementLink[] {
  const links: ElementLink[] = [];
  for (let at = 0; at < elements.length; ) {
    const element = elements[at]!;
    at = element.tag.kind === "unseen" ? element.endIndex : at + 1;
    const attribute = ADDRESSES.get(element.name);
    const href = attribute && element.attribute(attribute);
    if (href === undefined) continue;
    const text = layout.textOf(element).replaceAll("\n", " ");
    links.push({ href, text, element, block: layout.blockAt(layout.startOf(element)) });
  }
  return links;
}
