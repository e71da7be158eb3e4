import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { ByteRange } from "../ports/blobs.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";

export interface TermEntry {
  term: string;
  /** How many documents hold it, deleted ones included. */
  size: number;
  postings: Uint8Array;
  /** Within the segment's blob. */
  positions: ByteRange;
}

/** One table item of the inverted file: the lists of a range of terms. */
export class TermBlockWriter {
  readonly postings = new ByteWriter();
  readonly #sizes = new ByteWriter();
  #terms: string[] = [];
  #termBytes = 0;
  #listed = 0;
  #positionsStart = 0;
  #positionsEnd = 0;

  get bytes(): number {
    return this.postings.length + this.#termBytes;
  }

  get firstTerm(): string | undefined {
    return this.#terms[0];
  }

  /** Lists the term whose postings and positions were just written. */
  endTerm(term: string, size: number, positionsEnd: number): void {
    this.#terms.push(term);
    this.#termBytes += term.length;
    this.#sizes.varint(size);
    this.#sizes.varint(this.postings.length - this.#listed);
    this.#sizes.varint(positionsEnd - this.#positionsEnd);
    this.#listed = this.postings.length;
    this.#positionsEnd = positionsEnd;
  }

  take(): Uint8Array {
    const terms = deflateRawSync(this.#terms.join("\n"), { level: 1 });
    const block = new ByteWriter();
    for (const number of [this.#positionsStart, terms.length, this.#sizes.length]) block.varint(number);
    for (const part of [terms, this.#sizes.take(), this.postings.take()]) block.append(part);
    this.#terms = [];
    this.#termBytes = 0;
    this.#listed = 0;
    this.#positionsStart = this.#positionsEnd;
    return block.take();
  }
}

export function readTermBlock(block: Uint8Array): TermEntry[] {
  const reader = new ByteReader(block);
  let offset = reader.varint();
  const termBytes = reader.varint();
  const sizeBytes = reader.varint();
  const terms = inflateRawSync(block.subarray(reader.at, reader.at + termBytes)).toString();
  reader.at += termBytes;
  let listAt = reader.at + sizeBytes;
  return terms.split("\n").map((term) => {
    const size = reader.varint();
    const postings = block.subarray(listAt, listAt + reader.varint());
    const positions = { offset, length: reader.varint() };
    listAt += postings.length;
    offset += positions.length;
    return { term, size, postings, positions };
  });
}
