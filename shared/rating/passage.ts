import { scanWords, type Word } from "../text/words.ts";

/** Stands between a title and its text, so that no phrase spans them. */
export const BREAK: Word = { folded: "", term: "", hash: 0, isStopWord: true };

/** Characters on either side of a phrase. */
const EXCERPT_REACH = 40;

export interface Quotation {
  /** As the page spells it. */
  phrase: string;
  where: "title" | "text";
  /** In UTF-16 units from the start of the title or text. */
  offset: number;
  excerpt: string;
}

/** A title and its text as one run of words, each of which can be quoted. */
export class Passage {
  readonly words: Word[] = [];
  /** The place of the first word after the title. */
  readonly textStart: number;
  readonly #parts: { title: string; text: string };
  readonly #bounds: number[] = [];

  constructor(title: string, text: string) {
    this.#parts = { title, text };
    const add = (word: Word, start: number, end: number): void => {
      this.words.push(word);
      this.#bounds.push(start, end);
    };
    scanWords(title, add);
    add(BREAK, 0, 0);
    this.textStart = this.words.length;
    scanWords(text, add);
  }

  quote(place: number, length: number): Quotation {
    const where = place < this.textStart ? "title" : "text";
    const source = this.#parts[where];
    const [offset, end] = [this.#bounds[2 * place]!, this.#bounds[2 * (place + length) - 1]!];
    const from =
      offset <= EXCERPT_REACH ? 0 : Math.min(offset, source.indexOf(" ", offset - EXCERPT_REACH) + 1 || offset);
    const to =
      end + EXCERPT_REACH >= source.length
        ? source.length
        : Math.max(end, source.lastIndexOf(" ", end + EXCERPT_REACH));
    return { phrase: source.slice(offset, end), where, offset, excerpt: source.slice(from, to).replaceAll("\n", " ") };
  }
}
