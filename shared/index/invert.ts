import { REMEMBERED_WORDS, type ScannedWord, scanWords } from "../text/words.ts";
import type { Document } from "./document.ts";
import { Numbering } from "./numbering.ts";
import { fieldsOf, MAX_COUNT, ONLY_ASIDE } from "./postings.ts";
import type { SegmentWriter } from "./segment-writer.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Stands between fields, so that no phrase runs from one into the next. No word has the empty term. */
const FIELD_BREAK = "";

/** The words of documents as one stream of term numbers, which a counting sort turns into postings. */
export class Inverter {
  readonly #terms = new Numbering<string>();
  readonly #break = this.#terms.numberOf(FIELD_BREAK);
  /** Each different word met, with its term's number and its count. `#wordAt` finds it from its slot with no hashing. */
  readonly #words: ScannedWord[] = [];
  readonly #termOf: number[] = [];
  readonly #counts: number[] = [];
  readonly #wordAt = new Uint32Array(REMEMBERED_WORDS);
  #stream = new Uint32Array(1 << 16);
  #length = 0;
  /** By document, places in the stream. */
  readonly #starts: number[] = [];
  readonly #titleEnds: number[] = [];
  readonly #textEnds: number[] = [];
  readonly #headings: (Map<number, number> | undefined)[] = [];

  /** Adds the next document, and returns its lengths in words. */
  add({ title, text, headings, aside }: Document): [inTitle: number, inText: number] {
    this.#starts.push(this.#length);
    const inTitle = this.#addField(title);
    this.#titleEnds.push(this.#length);
    const inText = this.#addField(text);
    this.#textEnds.push(this.#length);
    this.#addField(aside);
    const inHeadings = headings ? new Map<number, number>() : undefined;
    scanWords(headings, ({ term }) => {
      const number = this.#terms.numberOf(term);
      inHeadings!.set(number, (inHeadings!.get(number) ?? 0) + 1);
    });
    this.#headings.push(inHeadings);
    return [inTitle, inText];
  }

  spellings(): Vocabulary {
    return this.#words.map(({ folded }, number) => [folded, this.#counts[number]!]);
  }

  writeTo(writer: SegmentWriter): void {
    const { ends, places, owners } = this.#sortByTerm();
    for (const term of this.#terms.values.slice(1).sort()) {
      const number = this.#terms.numberOf(term);
      const end = ends[number]!;
      for (let at = ends[number - 1]!; at < end; ) {
        const document = owners[at]!;
        const titleEnd = this.#titleEnds[document]!;
        const onlyAside = places[at]! >= this.#textEnds[document]!;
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
        const inHeadings = this.#headings[document]?.get(number) ?? 0;
        writer.posting(document, count, onlyAside ? ONLY_ASIDE : fieldsOf(inTitle, inHeadings));
      }
      writer.endTerm(term);
    }
  }

  #sortByTerm(): { ends: Uint32Array; places: Uint32Array; owners: Uint16Array } {
    const stream = this.#stream;
    const length = this.#length;
    const ends = new Uint32Array(this.#terms.values.length + 1);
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

  #addField(text: string): number {
    const start = this.#length;
    if (start + text.length + 1 > this.#stream.length) {
      const larger = new Uint32Array(this.#stream.length * 2 + text.length);
      larger.set(this.#stream);
      this.#stream = larger;
    }
    scanWords(text, this.#addWord);
    this.#stream[this.#length++] = this.#break;
    return this.#length - start - 1;
  }

  readonly #addWord = (word: ScannedWord): void => {
    let number = this.#wordAt[word.slot]!;
    if (this.#words[number] !== word) {
      number = this.#wordAt[word.slot] = this.#words.push(word) - 1;
      this.#termOf.push(this.#terms.numberOf(word.term));
      this.#counts.push(0);
    }
    this.#counts[number]!++;
    this.#stream[this.#length++] = this.#termOf[number]!;
  };
}
