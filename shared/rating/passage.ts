import { scanWords, type Word } from "../text/words.ts";

/** Stands between a title and its text, so that no phrase spans them. */
export const BREAK: Word = { folded: "", spelling: "", accents: "", term: "", hash: 0, isStopWord: true };

/** Characters on either side of a phrase. */
const EXCERPT_REACH = 40;

/** Words on either side of a term that the sentence model reads: a long sentence's worth. */
const CONTEXT_REACH = 35;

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

  /** The words within `reach` of a place, in the title or the text, whichever holds it. */
  around(place: number, reach: number): { place: number; length: number } {
    const [first, end] = place < this.textStart ? [0, this.textStart - 1] : [this.textStart, this.words.length];
    const from = Math.max(first, place - reach);
    return { place: from, length: Math.min(end, place + reach + 1) - from };
  }

  /** The title, and the text around a place. For a place in the title, that is the text's opening. */
  contextOf(place: number): string {
    const { title } = this.#parts;
    if (this.words.length === this.textStart) return title;
    const near = this.around(Math.max(place, this.textStart), CONTEXT_REACH);
    const { phrase } = this.quote(near.place, near.length);
    return title ? `${title.slice(0, 200)}. ${phrase}` : phrase;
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
