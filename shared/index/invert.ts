import { stemmerOf, termIn } from "../text/terms.ts";
import { detached, WordScanner, wordTable } from "../text/words.ts";
import type { Document } from "./document.ts";
import { isMarker, markersOf, PASSAGES } from "./markers.ts";
import { Numbering } from "./numbering.ts";
import { fieldsOf, MAX_COUNT, ONLY_ASIDE } from "./postings.ts";
import type { SegmentWriter } from "./segment-writer.ts";
import { countNames, type Vocabulary } from "./vocabulary.ts";

/** Stands between fields, so that no phrase runs from one into the next. */
const FIELD_BREAK = -1;

/** A document's part of the stream. The lengths count from its start, and include the breaks. */
interface Stretch {
  start: number;
  titleLength: number;
  mainLength: number;
  length: number;
  /** By the number of a term. */
  inHeadings: Map<number, number> | undefined;
  /** For each position of a marker, the number of that term and then the position. */
  markers: number[];
  stemmer: string;
}

/** By term, a row and a place in that document for each occurrence. Each term's end where the next one's start. */
interface Occurrences {
  ends: Uint32Array;
  pairs: Uint32Array;
}

/** The words of documents as one stream of their numbers, which a counting sort turns into postings. */
export class Inverter {
  readonly #table = wordTable();
  readonly #terms = new Numbering<string>();
  readonly #stretches: Stretch[] = [];
  readonly #names = new Map<string, number>();
  #stream = new Int32Array(1 << 16);
  #length = 0;

  /** Adds the next document, and returns its lengths in words. It keeps none of the text. */
  add(document: Document): [inTitle: number, inText: number] {
    const { title, text, passages = [], aside } = document;
    const stemmer = stemmerOf(document.language);
    countNames(title, this.#names);
    countNames(text, this.#names);
    const start = this.#length;
    const inTitle = this.#addField(title);
    const bounds = passages.flatMap((passage) => [passage.start, passage.start + passage.heading]);
    const inText = this.#addField(text, bounds);
    const mainLength = this.#length - start;
    this.#addField(aside);
    const inHeadings = bounds.length > 0 ? this.#countInHeadings(bounds, stemmer) : undefined;
    const markers: number[] = [];
    for (const [term, positions] of markersOf(document)) this.#addMarker(markers, term, positions);
    if (bounds.length > 0)
      this.#addMarker(
        markers,
        PASSAGES,
        bounds.map((bound) => bound - start),
      );
    const length = this.#length - start;
    this.#stretches.push({ start, titleLength: inTitle + 1, mainLength, length, inHeadings, markers, stemmer });
    return [inTitle, inText];
  }

  /** Writes every term's postings, and returns the spellings that were met. `order` has each row's document. */
  writeTo(writer: SegmentWriter, order: number[]): Vocabulary {
    const rows = order.map((added) => this.#stretches[added]!);
    const { byWord, byTerm } = this.#stem(rows);
    this.#writePostings(writer, rows, this.#sortByTerm(rows, byTerm));
    const spellings: Vocabulary = [...this.#names];
    this.#table.words.forEach(({ spelling }, number) => {
      if (byWord[number]! > 0) spellings.push([spelling, byWord[number]!]);
    });
    return spellings;
  }

  #addMarker(markers: number[], term: string, positions: number[]): void {
    const number = this.#terms.find(term) ?? this.#terms.numberOf(detached(term));
    for (const position of positions) markers.push(number, position);
  }

  #writePostings(writer: SegmentWriter, rows: Stretch[], { ends, pairs }: Occurrences): void {
    // Every posting looks its document up, so what it needs is kept close together.
    const titleLengths = Uint32Array.from(rows, ({ titleLength }) => titleLength);
    const mainLengths = Uint32Array.from(rows, ({ mainLength }) => mainLength);
    const headings = rows.map(({ inHeadings }) => inHeadings);
    for (const term of this.#terms.values.toSorted()) {
      const isWord = !isMarker(term);
      const number = this.#terms.numberOf(term);
      const end = ends[number]!;
      for (let at = number === 0 ? 0 : ends[number - 1]!; at < end; ) {
        const row = pairs[at]!;
        const titleLength = titleLengths[row]!;
        const onlyAside = pairs[at + 1]! >= mainLengths[row]!;
        let previous = 0;
        let count = 0;
        let inTitle = 0;
        for (; at < end && pairs[at] === row; at += 2) {
          if (count === MAX_COUNT) continue;
          const place = pairs[at + 1]!;
          writer.positions.varint(place - previous);
          previous = place;
          count++;
          if (place < titleLength) inTitle++;
        }
        const fields = onlyAside ? ONLY_ASIDE : fieldsOf(inTitle, headings[row]?.get(number) ?? 0);
        writer.posting(row, count, isWord ? fields : 0);
      }
      writer.endTerm(term);
    }
  }

  /** Turns the stream's words into the terms of each row's language, and counts both. */
  #stem(rows: Stretch[]): { byWord: Uint32Array; byTerm: Uint32Array } {
    const stream = this.#stream;
    const { words } = this.#table;
    const stemmers = new Set(rows.map(({ stemmer }) => stemmer));
    const known = new Map([...stemmers].map((stemmer) => [stemmer, new Int32Array(words.length).fill(-1)]));
    const byWord = new Uint32Array(words.length);
    const byTerm = new Uint32Array(this.#terms.values.length + stemmers.size * words.length);
    for (const { start, length, markers, stemmer } of rows) {
      for (let at = 0; at < markers.length; at += 2) byTerm[markers[at]!]!++;
      const termOf = known.get(stemmer)!;
      for (let at = start; at < start + length; at++) {
        const word = stream[at]!;
        if (word === FIELD_BREAK) continue;
        if (termOf[word]! < 0) termOf[word] = this.#terms.numberOf(termIn(words[word]!, stemmer));
        stream[at] = termOf[word]!;
        byWord[word]!++;
        byTerm[termOf[word]!]!++;
      }
    }
    return { byWord, byTerm };
  }

  #sortByTerm(rows: Stretch[], counts: Uint32Array): Occurrences {
    const stream = this.#stream;
    const ends = new Uint32Array(this.#terms.values.length + 1);
    for (let term = 1; term < ends.length; term++) ends[term] = 2 * counts[term - 1]!;
    for (let number = 1; number < ends.length; number++) ends[number]! += ends[number - 1]!;
    const pairs = new Uint32Array(ends.at(-1)!);
    const put = (term: number, row: number, place: number): void => {
      const slot = ends[term]!;
      ends[term] = slot + 2;
      pairs[slot] = row;
      pairs[slot + 1] = place;
    };
    rows.forEach(({ start, length, markers }, row) => {
      for (let place = 0; place < length; place++)
        if (stream[start + place] !== FIELD_BREAK) put(stream[start + place]!, row, place);
      for (let at = 0; at < markers.length; at += 2) put(markers[at]!, row, markers[at + 1]!);
    });
    return { ends, pairs };
  }

  #countInHeadings(bounds: number[], stemmer: string): Map<number, number> {
    const counts = new Map<number, number>();
    for (let heading = 0; heading < bounds.length; heading += 2) {
      for (let at = bounds[heading]!; at < bounds[heading + 1]!; at++) {
        const number = this.#terms.numberOf(termIn(this.#table.words[this.#stream[at]!]!, stemmer));
        counts.set(number, (counts.get(number) ?? 0) + 1);
      }
    }
    return counts;
  }

  /** Turns `bounds`, which rise, from offsets in the text into places in the stream. */
  #addField(text: string, bounds: number[] = []): number {
    const start = this.#length;
    if (start + text.length + 1 > this.#stream.length) {
      const larger = new Int32Array(this.#stream.length * 2 + text.length);
      larger.set(this.#stream);
      this.#stream = larger;
    }
    const stream = this.#stream;
    let end = start;
    let bound = 0;
    for (const scanner = new WordScanner(text); scanner.next(); ) {
      while (bound < bounds.length && bounds[bound]! <= scanner.start) bounds[bound++] = end;
      stream[end++] = this.#table.numberOf(scanner);
    }
    bounds.fill(end, bound);
    stream[end] = FIELD_BREAK;
    this.#length = end + 1;
    return end - start;
  }
}
