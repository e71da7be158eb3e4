import { ByteReader, type ByteWriter } from "./bytes.ts";

/** The documents of one segment that hold a term, in rising order, which is falling topic relevance. */
export interface Postings {
  documents: Uint16Array;
  counts: Uint16Array;
  /** How many of the occurrences are in the title and in headings; see `fieldsOf`. */
  fields: Uint8Array;
}

/** A posting takes at most five bytes, so that the longest list of the largest segment fits one table item. */
export const MAX_SEGMENT_DOCUMENTS = 0xffff;
export const MAX_COUNT = 0x3fff;

export const fieldsOf = (inTitle: number, inHeadings: number): number =>
  Math.min(inTitle, 7) | (Math.min(inHeadings, 15) << 3);
export const titleCount = (fields: number): number => fields & 7;
export const headingCount = (fields: number): number => fields >> 3;

export function writePosting(out: ByteWriter, gap: number, count: number, fields: number): void {
  out.varint((gap << 2) | (count > 1 ? 1 : 0) | (fields ? 2 : 0));
  if (count > 1) out.varint(count);
  if (fields) out.varint(fields);
}

export function readPostings(bytes: Uint8Array, size: number): Postings {
  const postings = { documents: new Uint16Array(size), counts: new Uint16Array(size), fields: new Uint8Array(size) };
  const reader = new ByteReader(bytes);
  for (let i = 0, document = 0; i < size; i++) {
    const head = reader.varint();
    document += head >> 2;
    postings.documents[i] = document;
    postings.counts[i] = head & 1 ? reader.varint() : 1;
    if (head & 2) postings.fields[i] = reader.varint();
  }
  return postings;
}

/** Where each posting's positions start among a term's position bytes; the last entry is their end. */
export function positionStarts(bytes: Uint8Array, counts: Uint16Array): Uint32Array {
  const starts = new Uint32Array(counts.length + 1);
  for (let i = 0, at = 0; i < counts.length; i++) {
    for (let left = counts[i]!; left > 0 && at < bytes.length; at++) if (bytes[at]! < 128) left--;
    starts[i + 1] = at;
  }
  return starts;
}

/** A term's word positions in each of its documents, decoded on demand. */
export class Positions {
  readonly #reader: ByteReader;
  readonly #counts: Uint16Array;
  readonly #starts: Uint32Array;

  constructor(bytes: Uint8Array, counts: Uint16Array) {
    this.#reader = new ByteReader(bytes);
    this.#counts = counts;
    this.#starts = positionStarts(bytes, counts);
  }

  of(posting: number): number[] {
    const positions: number[] = [];
    this.#reader.at = this.#starts[posting]!;
    for (let left = this.#counts[posting]!, position = 0; left > 0; left--) {
      position += this.#reader.varint();
      positions.push(position);
    }
    return positions;
  }
}
