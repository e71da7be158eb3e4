import { decodeHTML } from "entities/decode";
import type { TokenizerCallbacks } from "htmlparser2";
import { Refusal } from "../text/refusal.ts";
import { Attributes } from "./attributes.ts";
import { keyOf, TAGS, type Tag, tagNamed } from "./tags.ts";
import { tokenize } from "./tokenize.ts";

/** Browsers stop nesting at 512. Unclosed tags can take a real page past that, though never this far. */
export const MAX_DEPTH = 4096;
/** A new row or item ends the last through this many inline elements that were left open, such as `font`. */
const MOST_LEFT_OPEN = 8;

const [SVG, P, BR, BODY] = ["svg", "p", "br", "body"].map(tagNamed) as [Tag, Tag, Tag, Tag];

export interface Visitor {
  /** Every `open` gets its `close`, innermost first, with the same depth. The next element reuses `attributes`. */
  open(tag: Tag, depth: number, attributes: Attributes): void;
  close(tag: Tag, depth: number): void;
  /** A run of the source, whose entities are not decoded yet. */
  text(start: number, end: number): void;
}

export const decodeEntities = (text: string): string => (text.includes("&") ? decodeHTML(text) : text);

export function isBlank(html: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (html.charCodeAt(at) > 32) return false;
  return true;
}

/**
 * Turns the tokeniser's positions into balanced elements. htmlparser2's own parser does this too, but makes a string
 * of every name, value and text, which takes most of its time, and few of them are ever read.
 */
class ElementWalk implements TokenizerCallbacks {
  readonly #html: string;
  readonly #visitor: Visitor;
  readonly #stack: Tag[] = [];
  /** By tag id. With it, an end tag that matches nothing costs no search. */
  readonly #openCounts: number[] = new Array(TAGS.size).fill(0);
  readonly #unlisted = new Map<number, Tag>();
  readonly #attributes: Attributes;
  #tag = BODY;

  constructor(html: string, visitor: Visitor) {
    this.#html = html;
    this.#visitor = visitor;
    this.#attributes = new Attributes(html);
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#tagAt(start, end);
    this.#attributes.count = 0;
  }

  onattribname(start: number, end: number): void {
    this.#attributes.addName(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.#attributes.addValue(start, end);
  }

  onopentagend(): void {
    this.#open(this.#tag, this.#tag.isVoid);
  }

  onselfclosingtag(): void {
    const tag = this.#tag;
    this.#open(tag, tag.isVoid || tag === SVG || this.isInForeignContext());
  }

  onclosetag(start: number, end: number): void {
    const tag = this.#tagAt(start, end);
    this.#attributes.count = 0;
    if (this.#openCounts[tag.id]! > 0) while (this.#close() !== tag);
    else if (tag === P || tag === BR) this.#open(BR, true);
  }

  ontext(start: number, end: number): void {
    this.#visitor.text(start, end);
  }

  onend(): void {
    while (this.#stack.length > 0) this.#close();
  }

  isInForeignContext(): boolean {
    return this.#openCounts[SVG.id]! > 0;
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  #tagAt(start: number, end: number): Tag {
    const key = keyOf(this.#html, start, end);
    let tag = TAGS.get(key) ?? this.#unlisted.get(key);
    if (!tag) {
      const name = this.#html.slice(start, end).toLowerCase();
      tag = { name, id: this.#openCounts.push(0) - 1, kind: "inline", isVoid: false, ends: [] };
      this.#unlisted.set(key, tag);
    }
    return tag;
  }

  #open(tag: Tag, isEmpty: boolean): void {
    const stack = this.#stack;
    if (tag.ends.length > 0) this.#closeEndedBy(tag);
    if (stack.length === MAX_DEPTH) throw new Refusal(`elements nested more than ${MAX_DEPTH} deep`, "too-large");
    this.#visitor.open(tag, stack.length, this.#attributes);
    stack.push(tag);
    this.#openCounts[tag.id]!++;
    if (isEmpty) this.#close();
  }

  #closeEndedBy({ ends }: Tag): void {
    const stack = this.#stack;
    for (let at = stack.length - 1; at >= 0 && stack.length - at <= MOST_LEFT_OPEN; at--) {
      if (ends.includes(stack[at]!)) while (stack.length > at) this.#close();
      else if (stack[at]!.kind !== "inline") return;
    }
  }

  #close(): Tag {
    const tag = this.#stack.pop()!;
    this.#openCounts[tag.id]!--;
    this.#visitor.close(tag, this.#stack.length);
    return tag;
  }
}

/** Visits a document's elements and text in order, in linear time. Throws a `Refusal` for one past the limits. */
export function walkElements(html: string, visitor: Visitor): void {
  tokenize(html, new ElementWalk(html, visitor));
}
