import type { Slice } from "../ports/blobs.ts";
import type { Columns } from "./columns.ts";
import { writePosting } from "./postings.ts";
import { TermBlockWriter } from "./term-block.ts";
import type { Vectors } from "./vectors.ts";

export interface InvertedFile {
  /** These three have an entry for each block, packed as it is stored. */
  firstTerms: string[];
  blocks: Uint8Array[];
  positions: Uint8Array[];
  /** The blocks that hold one long list. */
  longBlocks: number[];
}

/** A whole segment in memory, as a worker thread makes it and the store takes it. */
export interface SegmentData extends InvertedFile {
  columns: Columns;
  /** Where the stored documents are. */
  chunks: Slice[];
  /** The empty name stands for documents with no address. */
  sites: string[];
  /** The first is the empty name, for documents of no known language. */
  languages: string[];
  vectors?: Vectors;
  /** Packed. */
  vocabulary: Uint8Array;
}

/** A query pays for each block that it reads, and a write for each item's last part-filled kilobyte. */
const BLOCK_BYTES = 24 * 1024;
/** A list with this many bytes of positions has a block to itself, so that its neighbours are read without it. */
const LONG_BYTES = 16 * 1024;

/** Takes terms in rising order, and each term's postings in rising order of document. */
export class SegmentWriter {
  readonly #block = new TermBlockWriter();
  /** With each posting, the caller writes here the gaps between its positions. */
  readonly positions = this.#block.positions;
  readonly #file: InvertedFile = { firstTerms: [], blocks: [], positions: [], longBlocks: [] };
  #previous = 0;
  #size = 0;

  posting(document: number, count: number, fields: number): void {
    writePosting(this.#block.postings, document - this.#previous, count, fields);
    this.#previous = document;
    this.#size++;
  }

  endTerm(term: string): void {
    const isLong = this.#block.openPositionBytes >= LONG_BYTES;
    if (isLong) {
      this.#endBlock();
      this.#file.longBlocks.push(this.#file.blocks.length);
    }
    if (this.#size > 0) this.#block.endTerm(term, this.#size);
    this.#previous = 0;
    this.#size = 0;
    if (isLong || this.#block.bytes >= BLOCK_BYTES) this.#endBlock();
  }

  finish(): InvertedFile {
    this.#endBlock();
    return this.#file;
  }

  #endBlock(): void {
    if (this.#block.firstTerm === undefined) return;
    this.#file.firstTerms.push(this.#block.firstTerm);
    const { block, positions } = this.#block.take();
    this.#file.blocks.push(block);
    this.#file.positions.push(positions);
  }
}
