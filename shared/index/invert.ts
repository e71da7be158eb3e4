import { scanWords } from "../text/words.ts";
import type { Document } from "./document.ts";
import { fieldsOf, MAX_COUNT } from "./postings.ts";
import type { SegmentWriter } from "./segment-writer.ts";

/** Stands between fields, so that no phrase runs from one into the next. */
const FIELD_BREAK = 0;

/** The words of documents as one stream of term numbers, which a counting sort turns into postings. */
export class Inverter {
  readonly #numbers = new Map<string, number>([["", FIELD_BREAK]]);
  #stream = new Uint32Array(1 << 16);
  #length = 0;
  readonly #starts: number[] = [];
  readonly #titleEnds: number[] = [];
  readonly #headings: (Map<number, number> | undefined)[] = [];

  /** Adds the next document, and returns its length in words. */
  add({ title, text, headings, aside }: Document): number {
    const start = this.#length;
    this.#starts.push(start);
    this.#addField(title);
    this.#titleEnds.push(this.#length);
    this.#addField(text);
    this.#addField(aside);
    const inHeadings = headings ? new Map<number, number>() : undefined;
    scanWords(headings, ({ term }) => {
      const number = this.#numberOf(term);
      inHeadings!.set(number, (inHeadings!.get(number) ?? 0) + 1);
    });
    this.#headings.push(inHeadings);
    return this.#length - start - 3;
  }

  writeTo(writer: SegmentWriter): void {
    const { ends, places, owners } = this.#sortByTerm();
    for (const term of [...this.#numbers.keys()].sort().slice(1)) {
      const number = this.#numbers.get(term)!;
      const end = ends[number]!;
      for (let at = ends[number - 1]!; at < end; ) {
        const document = owners[at]!;
        const titleEnd = this.#titleEnds[document]!;
        let previous = this.#starts[document]!;
        let count = 0;
        let inTitle = 0;
        for (; at < end && owners[at] === document; at++) {
          if (count === MAX_COUNT) continue;
          const place = places[at]!;
          writer.positions.varint(place - previous);
          previous = place;
          count++;
          if (place < titleEnd) inTitle++;
        }
        writer.posting(document, count, fieldsOf(inTitle, this.#headings[document]?.get(number) ?? 0));
      }
      writer.endTerm(term);
    }
  }

  #sortByTerm(): { ends: Uint32Array; places: Uint32Array; owners: Uint16Array } {
    const stream = this.#stream;
    const length = this.#length;
    const ends = new Uint32Array(this.#numbers.size + 1);
    for (let at = 0; at < length; at++) ends[stream[at]! + 1]!++;
    for (let number = 1; number < ends.length; number++) ends[number]! += ends[number - 1]!;
    const places = new Uint32Array(length);
    const owners = new Uint16Array(length);
    this.#starts.forEach((start, document) => {
      for (let at = start, end = this.#starts[document + 1] ?? length; at < end; at++) {
        const slot = ends[stream[at]!]!++;
        places[slot] = at;
        owners[slot] = document;
      }
    });
    return { ends, places, owners };
  }

  #addField(text: string): void {
    if (this.#length + text.length + 1 > this.#stream.length) {
      const larger = new Uint32Array(this.#stream.length * 2 + text.length);
      larger.set(this.#stream);
      this.#stream = larger;
    }
    scanWords(text, ({ term }) => {
      this.#stream[this.#length++] = this.#numberOf(term);
    });
    this.#stream[this.#length++] = FIELD_BREAK;
  }

  #numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(term, number);
    }
    return number;
  }
}
