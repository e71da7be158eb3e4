import { decodeHTMLAttribute } from "entities/decode";

export const MAX_ATTRIBUTES = 1024;

/** The attributes of one element, as places in the source. Few are ever read, so none is a string until it is. */
export class Attributes {
  count: number;
  readonly #html: string;
  /** For each attribute, where its name and its value start and end. */
  readonly #spans: number[];

  constructor(html: string, spans: number[] = []) {
    this.#html = html;
    this.#spans = spans;
    this.count = spans.length / 4;
  }

  /** `name` is in lower case. */
  get(name: string): string | undefined {
    const html = this.#html;
    const spans = this.#spans;
    for (let at = 0; at < this.count * 4; at += 4) {
      const start = spans[at]!;
      if (spans[at + 1]! - start !== name.length) continue;
      let same = 0;
      while (same < name.length && (html.charCodeAt(start + same) | 0x20) === name.charCodeAt(same)) same++;
      if (same < name.length) continue;
      const value = html.slice(spans[at + 2], spans[at + 3]);
      return value.includes("&") ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  addName(start: number, end: number): void {
    // Past the limit, each takes the place of the last.
    if (this.count <= MAX_ATTRIBUTES) this.count++;
    const at = (this.count - 1) * 4;
    this.#spans[at] = start;
    this.#spans[at + 1] = this.#spans[at + 2] = this.#spans[at + 3] = end;
  }

  addValue(start: number, end: number): void {
    this.#spans[this.count * 4 - 2] = start;
    this.#spans[this.count * 4 - 1] = end;
  }

  copy(): Attributes {
    return new Attributes(this.#html, this.#spans.slice(0, this.count * 4));
  }
}
