import { ByteReader, ByteWriter } from "./bytes.ts";
import { pack, packNumbers, unpack } from "./packing.ts";

/** Writes one table item of the inverted file, the lists of a range of terms, and their positions apart. */
export class TermBlockWriter {
  readonly postings = new ByteWriter();
  readonly positions = new ByteWriter();
  readonly #sizes = new ByteWriter();
  #terms: string[] = [];
  #termBytes = 0;
  #postingsEnd = 0;
  #positionsEnd = 0;

  get bytes(): number {
    return this.postings.length + this.#termBytes;
  }

  /** Of the term that has not been ended yet. */
  get openPositionBytes(): number {
    return this.positions.length - this.#positionsEnd;
  }

  get firstTerm(): string | undefined {
    return this.#terms[0];
  }

  /** Lists the term whose postings and positions were just written. */
  endTerm(term: string, size: number): void {
    this.#terms.push(term);
    this.#termBytes += term.length;
    this.#sizes.varint(size);
    this.#sizes.varint(this.postings.length - this.#postingsEnd);
    this.#sizes.varint(this.openPositionBytes);
    this.#postingsEnd = this.postings.length;
    this.#positionsEnd = this.positions.length;
  }

  /** The terms that have been ended. */
  take(): { block: Uint8Array; positions: Uint8Array } {
    const terms = pack(`${this.#terms.join("\n")}\n`);
    const lists = new ByteWriter();
    lists.varint(this.#terms.length);
    lists.append(this.#sizes.take());
    lists.append(this.postings.take(this.#postingsEnd));
    const block = new ByteWriter();
    block.varint(terms.length);
    block.append(terms);
    block.append(packNumbers(lists.take()));
    const positions = packNumbers(this.positions.take(this.#positionsEnd));
    this.#terms = [];
    this.#termBytes = this.#postingsEnd = this.#positionsEnd = 0;
    return { block: block.take(), positions };
  }
}

// A block's table has a row for each term and one to end the last: where its parts start, and its size.
const [TERM, POSTINGS, POSITIONS, SIZE, ROW] = [0, 1, 2, 3, 4];

/** A block as read. It makes no object for a term, so that a large index in memory costs the collector nothing. */
export class TermBlock {
  readonly termCount: number;
  readonly #terms: string;
  readonly #lists: Uint8Array;
  readonly #table: Uint32Array;

  constructor(stored: Uint8Array) {
    const header = new ByteReader(stored);
    const termsEnd = header.varint() + header.at;
    this.#terms = unpack(stored.subarray(header.at, termsEnd)).toString();
    const lists = unpack(stored.subarray(termsEnd));
    const sizes = new ByteReader(lists);
    this.termCount = sizes.varint();
    const table = new Uint32Array((this.termCount + 1) * ROW);
    for (let row = 0; row < this.termCount * ROW; row += ROW) {
      table[row + SIZE] = sizes.varint();
      table[row + ROW + POSTINGS] = table[row + POSTINGS]! + sizes.varint();
      table[row + ROW + POSITIONS] = table[row + POSITIONS]! + sizes.varint();
      table[row + ROW + TERM] = this.#terms.indexOf("\n", table[row + TERM]) + 1;
    }
    this.#table = table;
    this.#lists = new Uint8Array(lists.buffer, lists.byteOffset + sizes.at, lists.length - sizes.at);
  }

  get bytes(): number {
    // V8 keeps a text of Latin-1 characters in one byte each.
    const termBytes = this.#terms.length * (/[\u0100-\uffff]/.test(this.#terms) ? 2 : 1);
    return termBytes + this.#lists.buffer.byteLength + this.#table.byteLength;
  }

  /** The term's entry, or -1. */
  find(term: string): number {
    for (let low = 0, high = this.termCount; low < high; ) {
      const middle = (low + high) >> 1;
      const there = this.term(middle);
      if (there === term) return middle;
      if (there < term) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  term(entry: number): string {
    return this.#terms.slice(this.#table[entry * ROW + TERM], this.#table[(entry + 1) * ROW + TERM]! - 1);
  }

  /** How many documents hold the term, deleted ones included. */
  size(entry: number): number {
    return this.#table[entry * ROW + SIZE]!;
  }

  postings(entry: number): Uint8Array {
    return this.#lists.subarray(this.#table[entry * ROW + POSTINGS], this.#table[(entry + 1) * ROW + POSTINGS]);
  }

  /** Where the term's positions start among the block's. */
  positionsStart(entry: number): number {
    return this.#table[entry * ROW + POSITIONS]!;
  }
}
