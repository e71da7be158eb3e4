import { type Handler, Parser } from "htmlparser2";
import { MAX_DEPTH } from "../../page/elements.ts";
import { Refusal } from "../../text/refusal.ts";

const tags = (names: string): ReadonlySet<string> => new Set(names.split(" "));
const BLOCKS = tags(
  "address article aside blockquote br caption details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table tr ul",
);
/** They stay on the line of their label, so that values which swap places are a change, and not a new order. */
const CELLS = tags("td th dd");
const UNSEEN = tags("script style template svg noscript iframe title");
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Invisible marks, and all white space but the space. */
const UNTIDY = /[\t-\r\u00a0\u00ad\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/;

export const tidy = (text: string): string =>
  (text.includes("  ") || UNTIDY.test(text) ? text.replace(/[\u00ad\u200b]/g, "").replace(/\s+/g, " ") : text).trim();

export const tidyLines = (text: string): string =>
  text
    .split(/[\r\n]+/)
    .map(tidy)
    .filter(Boolean)
    .join("\n");

/** Gathers the text that a reader sees, a line for each block or table row, from a parser or a walk of a tree. */
export class LineWriter implements Partial<Handler> {
  language: string | undefined;
  readonly #xml: boolean;
  readonly #lines: string[] = [];
  #line = "";
  #depth = 0;
  #unseen = 0;
  #preformatted = 0;
  #raised = 0;

  /** In XML every element is a block, and all are seen. */
  constructor(xml = false) {
    this.#xml = xml;
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.#depth > MAX_DEPTH) throw new Refusal(`elements nested more than ${MAX_DEPTH} deep`, "too-large");
    if (name === "html") this.language ??= attributes.lang;
    this.#cross(name, 1);
  }

  onclosetag(name: string): void {
    this.#depth--;
    this.#cross(name, -1);
  }

  ontext(text: string): void {
    if (this.#unseen > 0) return;
    // A footnote's number must not run into the number before it.
    const seen = this.#raised > 0 ? text.replace(/^[\d, ]+$/, raise) : text;
    if (this.#preformatted === 0) this.#line += seen;
    else {
      for (const [index, line] of seen.split("\n").entries()) {
        if (index > 0) this.endLine();
        this.#line += line;
      }
    }
  }

  finish(): string {
    this.endLine();
    return this.#lines.join("\n");
  }

  #cross(name: string, step: 1 | -1): void {
    if (this.#xml || BLOCKS.has(name)) this.endLine();
    else if (CELLS.has(name)) this.#line += " ";
    else if (UNSEEN.has(name)) this.#unseen += step;
    else if (name === "sup") this.#raised += step;
    if (name === "pre") this.#preformatted += step;
  }

  endLine(): void {
    const line = this.#line && tidy(this.#line.trim());
    if (line) this.#lines.push(line);
    this.#line = "";
  }
}

const raise = (digits: string): string => digits.replace(/\D/g, "").replace(/\d/g, (digit) => RAISED[Number(digit)]!);

/** The text of a whole document, without building its tree. Throws a `Refusal` for one nested past the limit. */
export function readMarkup(markup: string, xml: boolean): { text: string; language?: string } {
  const writer = new LineWriter(xml);
  new Parser(writer, { xmlMode: xml }).end(markup);
  return { text: writer.finish(), language: writer.language };
}
