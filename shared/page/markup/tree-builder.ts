import { Refusal } from "../../text/refusal.ts";
import type { Tree } from "../document.ts";
import { Element } from "../element.ts";
import { HTML_TAGS, type Tag } from "./tags.ts";

/** Browsers stop nesting at 512. Unclosed tags can take a real page past that, though never this far. */
const MAX_DEPTH = 4096;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Refusal(`elements nested more than ${MAX_DEPTH} deep`, "too-large");
}

export const NO_ATTRIBUTES: readonly string[] = [];
const ROOT: Tag = { name: "", id: -1, kind: "block", isVoid: false, ends: [] };

/** Every format makes its tree through this, in document order. */
export class TreeBuilder {
  readonly #elements: Element[] = [];
  /** The innermost open element. */
  current = new Element(ROOT, NO_ATTRIBUTES, undefined, this.#elements);
  readonly #xml: boolean;
  readonly #unlisted = new Map<string, Tag>();
  /** The children of the open elements, and where those of each start. An array each would waste most of its room. */
  readonly #children: (Element | string)[] = [];
  #childCount = 0;
  readonly #firstChildren: number[] = [];

  /** In XML every element is a block, and all are seen. */
  constructor(xml = false) {
    this.#xml = xml;
  }

  tagNamed(name: string): Tag {
    let tag = (this.#xml ? undefined : HTML_TAGS.get(name)) ?? this.#unlisted.get(name);
    if (!tag) {
      const id = HTML_TAGS.size + this.#unlisted.size;
      tag = { name, id, kind: this.#xml ? "block" : "inline", isVoid: false, ends: [] };
      this.#unlisted.set(name, tag);
    }
    return tag;
  }

  open(tag: Tag, attributes = NO_ATTRIBUTES): void {
    checkDepth(this.#firstChildren.length + 1);
    const element = new Element(tag, attributes, this.current, this.#elements);
    this.#children[this.#childCount++] = element;
    this.#firstChildren.push(this.#childCount);
    this.current = element;
  }

  text(text: string): void {
    this.#children[this.#childCount++] = text;
  }

  close(): void {
    this.#complete(this.#firstChildren.pop()!);
    this.current = this.current.parent!;
  }

  /** An element that holds only text. */
  add(name: string, text: string, attributes = NO_ATTRIBUTES): void {
    this.open(this.tagNamed(name), attributes);
    this.text(text);
    this.close();
  }

  finish(): Tree {
    while (this.current.parent) this.close();
    this.#complete(0);
    return { root: this.current, elements: this.#elements };
  }

  #complete(firstChild: number): void {
    if (this.#childCount > firstChild) this.current.children = this.#children.slice(firstChild, this.#childCount);
    this.#childCount = firstChild;
    this.current.endIndex = this.#elements.length;
  }
}
