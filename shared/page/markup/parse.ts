import { decodeHTML, decodeHTMLAttribute, decodeXML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { Refusal } from "../../text/refusal.ts";
import type { Tree } from "../document.ts";
import { htmlNameAt, spells } from "./names.ts";
import { HTML_TAGS, type Tag } from "./tags.ts";
import { NO_ATTRIBUTES, TreeBuilder } from "./tree-builder.ts";

const MAX_ATTRIBUTES = 1024;
/** A new row or item ends the last through this many inline elements that were left open, such as `font`. */
const MOST_LEFT_OPEN = 8;

const [SVG, BR] = [HTML_TAGS.get("svg")!, HTML_TAGS.get("br")!];

/**
 * Balances the tags that the tokeniser finds. htmlparser2's own parser does this too, but takes quadratic time on stray
 * end tags, and nests each row of an old page that leaves `font` open inside the one before.
 */
class TagBalancer implements TokenizerCallbacks {
  readonly tree: TreeBuilder;
  readonly #source: string;
  readonly #xml: boolean;
  /** By tag id. With it, an end tag that matches nothing costs no search. */
  readonly #openCounts: number[] = new Array(HTML_TAGS.size).fill(0);
  #tag = BR;
  readonly #attributes: string[] = [];
  #attributesEnd = 0;
  /** Of the next entity. Text that ends before it needs no decoding. */
  #afterAmpersand = 0;

  constructor(source: string, xml: boolean) {
    this.tree = new TreeBuilder(xml);
    this.#source = source;
    this.#xml = xml;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.tree.tagNamed(this.#nameAt(start, end));
  }

  onattribname(start: number, end: number): void {
    if (this.#attributesEnd === 2 * MAX_ATTRIBUTES)
      throw new Refusal(`an element with over ${MAX_ATTRIBUTES} attributes`, "too-large");
    this.#attributes[this.#attributesEnd++] = this.#nameAt(start, end);
    this.#attributes[this.#attributesEnd++] = "";
  }

  onattribdata(start: number, end: number): void {
    this.#attributes[this.#attributesEnd - 1] = this.#decoded(start, end, decodeHTMLAttribute);
  }

  onopentagend(): void {
    this.#open(this.#tag, this.#tag.isVoid);
  }

  onselfclosingtag(): void {
    this.#open(this.#tag, this.#xml || this.#tag.isVoid || this.#tag === SVG || this.isInForeignContext());
  }

  onclosetag(start: number, end: number): void {
    const { name } = this.tree.current.tag;
    if (spells(this.#source, start, end, name)) return void this.#close();
    const tag = this.tree.tagNamed(this.#nameAt(start, end));
    if (this.#openCounts[tag.id]) while (this.#close() !== tag);
    else if (!this.#xml && (tag.name === "p" || tag === BR)) this.#open(BR, true);
  }

  ontext(start: number, end: number): void {
    const { name } = this.tree.current.tag;
    const isCode = !this.#xml && (name === "script" || name === "style");
    this.tree.text(isCode ? this.#source.slice(start, end) : this.#decoded(start, end, decodeHTML));
  }

  oncdata(start: number, end: number, closerLength: number): void {
    if (this.#xml) this.tree.text(this.#source.slice(start, end - closerLength));
  }

  isInForeignContext(): boolean {
    return this.#openCounts[SVG.id]! > 0;
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  #nameAt(start: number, end: number): string {
    return this.#xml ? this.#source.slice(start, end) : htmlNameAt(this.#source, start, end);
  }

  #decoded(start: number, end: number, decode: (html: string) => string): string {
    const text = this.#source.slice(start, end);
    if (this.#afterAmpersand <= start)
      this.#afterAmpersand = this.#source.indexOf("&", start) + 1 || this.#source.length + 1;
    return this.#afterAmpersand <= end ? (this.#xml ? decodeXML : decode)(text) : text;
  }

  #open(tag: Tag, isEmpty: boolean): void {
    if (tag.ends.length > 0) this.#closeEndedBy(tag);
    this.tree.open(tag, this.#attributesEnd > 0 ? this.#attributes.slice(0, this.#attributesEnd) : NO_ATTRIBUTES);
    this.#attributesEnd = 0;
    this.#openCounts[tag.id] = (this.#openCounts[tag.id] ?? 0) + 1;
    if (isEmpty) this.#close();
  }

  #closeEndedBy({ ends }: Tag): void {
    for (let open = this.tree.current, passed = 0; passed < MOST_LEFT_OPEN; open = open.parent!) {
      if (ends.includes(open.tag)) while (this.tree.current !== open.parent) this.#close();
      else if (open.tag.kind !== "inline" || open.name === "a") return;
      else passed++;
    }
  }

  #close(): Tag {
    const { tag } = this.tree.current;
    this.#openCounts[tag.id]!--;
    this.tree.close();
    return tag;
  }
}

/** The elements as they are written, in linear time. Throws a `Refusal` for markup past the limits. */
export function parseMarkup(source: string, xml: boolean): Tree {
  const balancer = new TagBalancer(source, xml);
  const tokenizer = new Tokenizer({ xmlMode: xml, decodeEntities: false }, balancer);
  tokenizer.write(source);
  tokenizer.end();
  return balancer.tree.finish();
}
