import { scanWords, WordScanner, wordTable } from "../text/words.ts";
import type { Document } from "./document.ts";
import { Numbering } from "./numbering.ts";
import { fieldsOf, MAX_COUNT, ONLY_ASIDE } from "./postings.ts";
import type { SegmentWriter } from "./segment-writer.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Stands between fields, so that no phrase runs from one into the next. */
const FIELD_BREAK = -1;

/** Places in the stream and their documents, by term. Each term's end where the next one's start. */
interface Occurrences {
  ends: Uint32Array;
  places: Uint32Array;
  owners: Uint16Array;
}

/** The words of documents as one stream of their numbers, which a counting sort turns into postings. */
export class Inverter {
  readonly #table = wordTable();
  readonly #terms = new Numbering<string>();
  #stream = new Int32Array(1 << 16);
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

  /** Writes every term's postings, and returns the spellings that were met. */
  writeTo(writer: SegmentWriter): Vocabulary {
    const counts = this.#countWords();
    const termOf = new Uint32Array(counts.length);
    const spellings: Vocabulary = [];
    this.#table.words.forEach((word, number) => {
      if (counts[number] === 0) return;
      termOf[number] = this.#terms.numberOf(word.term);
      spellings.push([word.folded, counts[number]!]);
    });
    this.#writePostings(writer, this.#sortByTerm(termOf, counts));
    return spellings;
  }

  #writePostings(writer: SegmentWriter, { ends, places, owners }: Occurrences): void {
    for (const term of this.#terms.values.toSorted()) {
      const number = this.#terms.numberOf(term);
      const end = ends[number]!;
      for (let at = number === 0 ? 0 : ends[number - 1]!; at < end; ) {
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

  #countWords(): Uint32Array {
    const stream = this.#stream;
    const counts = new Uint32Array(this.#table.words.length);
    for (let at = 0; at < this.#length; at++) if (stream[at] !== FIELD_BREAK) counts[stream[at]!]!++;
    return counts;
  }

  #sortByTerm(termOf: Uint32Array, counts: Uint32Array): Occurrences {
    const stream = this.#stream;
    const length = this.#length;
    const ends = new Uint32Array(this.#terms.values.length + 1);
    for (let word = 0; word < counts.length; word++) ends[termOf[word]! + 1]! += counts[word]!;
    for (let number = 1; number < ends.length; number++) ends[number]! += ends[number - 1]!;
    const places = new Uint32Array(length);
    const owners = new Uint16Array(length);
    this.#starts.forEach((start, document) => {
      for (let at = start, end = this.#starts[document + 1] ?? length; at < end; at++) {
        if (stream[at] === FIELD_BREAK) continue;
        const slot = ends[termOf[stream[at]!]!]!++;
        places[slot] = at;
        owners[slot] = document;
      }
    });
    return { ends, places, owners };
  }

  #addField(text: string): number {
    const start = this.#length;
    if (start + text.length + 1 > this.#stream.length) {
      const larger = new Int32Array(this.#stream.length * 2 + text.length);
      larger.set(this.#stream);
      this.#stream = larger;
    }
    const stream = this.#stream;
    let end = start;
    for (const scanner = new WordScanner(text); scanner.next(); ) stream[end++] = this.#table.numberOf(scanner);
    stream[end] = FIELD_BREAK;
    this.#length = end + 1;
    return end - start;
  }
}
