import type { Tag } from "./markup/tags.ts";

/** A node of a document's tree. Text is a string among its children, with entities decoded. */
export class Element {
  readonly tag: Tag;
  readonly parent: Element | undefined;
  children: (Element | string)[] = [];
  /** All of its document's, in order. It stands at `index`, and its descendants follow it up to `endIndex`. */
  readonly elements: readonly Element[];
  readonly index: number;
  endIndex: number;
  /** Whether its own attributes or the page's styles hide it, and with it all that it holds. */
  hidden = false;
  /** Names and values in turn. */
  readonly attributes: readonly string[];

  constructor(tag: Tag, attributes: readonly string[], parent: Element | undefined, elements: Element[]) {
    this.tag = tag;
    this.attributes = attributes;
    this.parent = parent;
    this.elements = elements;
    this.index = elements.length;
    this.endIndex = elements.push(this);
  }

  /** In lower case, except in XML. */
  get name(): string {
    return this.tag.name;
  }

  attribute(name: string): string | undefined {
    const { attributes } = this;
    for (let at = 0; at < attributes.length; at += 2) if (attributes[at] === name) return attributes[at + 1];
    return undefined;
  }
}

export const isElement = (node: Element | string): node is Element => typeof node !== "string";

/** All the text within an element as it is written, seen or not. */
export function rawText({ children }: Element): string {
  let text = "";
  for (const child of children) text += isElement(child) ? rawText(child) : child;
  return text;
}
