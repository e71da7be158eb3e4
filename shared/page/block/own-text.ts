import type { Document } from "../document.ts";
import { type Element, isElement } from "../element.ts";

/** What a page says itself, apart from the frame that its site puts around every page. */
export interface OwnContent {
  /** Those that are seen, in order. */
  elements: Element[];
  /** The menus, headers, footers and links that were left out. */
  frame: Set<Element>;
}

const FRAME_TAGS = new Set(["a", "nav", "header", "footer", "aside", "select"]);
const FRAME_NAMES =
  /(^|\s)((site|main|top)[-_]?)?(nav(bar|igation)?|menu|header|footer|sidebar|banner|contentinfo)(\s|$)/i;

export const namesOf = (element: Element): string =>
  `${element.attribute("id") ?? ""} ${element.attribute("class") ?? ""} ${element.attribute("role") ?? ""}`;

/** Undefined as soon as there is more than `most` of text, so that an ordinary page costs next to nothing. */
export function ownContentOf({ elements }: Document, most: number): OwnContent | undefined {
  const own: OwnContent = { elements: [], frame: new Set() };
  for (let at = 0, length = 0; at < elements.length; ) {
    const element = elements[at]!;
    const isFrame =
      FRAME_TAGS.has(element.name) || (element.attributes.length > 0 && FRAME_NAMES.test(namesOf(element)));
    if (isFrame) own.frame.add(element);
    if (isFrame || element.hidden || element.tag.kind === "unseen") {
      at = element.endIndex;
      continue;
    }
    for (const child of element.children) if (!isElement(child)) length += child.trim().length;
    if (length > most) return undefined;
    own.elements.push(element);
    at++;
  }
  return own;
}
