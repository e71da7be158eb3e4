import { decodeHTML, decodeHTMLAttribute, decodeXML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { Refusal } from "../../text/refusal.ts";
import { htmlNameAt } from "./names.ts";
import { NO_ATTRIBUTES } from "./tree-builder.ts";

/** A stray "<" before a letter makes attributes of all the words up to the next ">". */
const MAX_ATTRIBUTES = 4096;

/** HTML's names are in lower case, and entities are decoded everywhere but in scripts and styles. */
export interface TokenHandler {
  /** `attributes` has names and values in turn. */
  startTag(name: string, attributes: readonly string[], isSelfClosing: boolean): void;
  endTag(name: string): void;
  text(text: string): void;
  doctype?(declaration: string): void;
  /** Within a drawing, a title or a style holds elements like any other. */
  isInDrawing(): boolean;
}

/** Turns the tokeniser's positions into strings. It is much quicker when it leaves entities to be decoded here. */
class TokenReader implements TokenizerCallbacks {
  readonly #source: string;
  readonly #xml: boolean;
  readonly #handler: TokenHandler;
  /** Of the last tag, if that was a start tag. */
  #name = "";
  readonly #attributes: string[] = [];
  #attributesEnd = 0;
  /** Of the next entity. Text that ends before it needs no decoding. */
  #afterAmpersand = 0;

  constructor(source: string, xml: boolean, handler: TokenHandler) {
    this.#source = source;
    this.#xml = xml;
    this.#handler = handler;
  }

  onopentagname(start: number, end: number): void {
    this.#name = this.#nameAt(start, end);
    this.#attributesEnd = 0;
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
    this.#startTag(false);
  }

  onselfclosingtag(): void {
    this.#startTag(true);
  }

  onclosetag(start: number, end: number): void {
    this.#name = "";
    this.#handler.endTag(this.#nameAt(start, end));
  }

  ontext(start: number, end: number): void {
    const isCode = !this.#xml && (this.#name === "script" || this.#name === "style");
    this.#handler.text(isCode ? this.#source.slice(start, end) : this.#decoded(start, end, decodeHTML));
  }

  oncdata(start: number, end: number, closerLength: number): void {
    if (this.#xml) this.#handler.text(this.#source.slice(start, end - closerLength));
  }

  ondeclaration(start: number, end: number): void {
    this.#handler.doctype?.(this.#source.slice(start, end));
  }

  isInForeignContext(): boolean {
    return this.#handler.isInDrawing();
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncomment(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  #startTag(isSelfClosing: boolean): void {
    const attributes = this.#attributesEnd > 0 ? this.#attributes.slice(0, this.#attributesEnd) : NO_ATTRIBUTES;
    this.#handler.startTag(this.#name, attributes, isSelfClosing);
  }

  #nameAt(start: number, end: number): string {
    return this.#xml ? this.#source.slice(start, end) : htmlNameAt(this.#source, start, end);
  }

  #decoded(start: number, end: number, decode: (html: string) => string): string {
    const source = this.#source;
    if (this.#afterAmpersand <= start) this.#afterAmpersand = source.indexOf("&", start) + 1 || source.length + 1;
    const text = source.slice(start, end);
    return this.#afterAmpersand <= end ? (this.#xml ? decodeXML : decode)(text) : text;
  }
}

/** Throws a `Refusal` for a tag past the limit. */
export function tokenize(source: string, xml: boolean, handler: TokenHandler): void {
  const tokenizer = new Tokenizer({ xmlMode: xml, decodeEntities: false }, new TokenReader(source, xml, handler));
  tokenizer.write(source);
  tokenizer.end();
}
