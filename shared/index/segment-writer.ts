import type { Slice } from "../ports/blobs.ts";
import { ByteWriter } from "./bytes.ts";
import type { Columns } from "./columns.ts";
import { writePosting } from "./postings.ts";
import { TermBlockWriter } from "./term-block.ts";

/** A whole segment in memory, as a worker thread makes it and the store takes it. */
export interface SegmentData {
  blocks: Uint8Array[];
  /** The first term of each block. */
  firstTerms: string[];
  positions: Uint8Array;
  columns: Columns;
  /** Where the stored documents are. */
  chunks: Slice[];
}

/** A query pays for each block that it reads, and a write for each item's last part-filled kilobyte. */
const BLOCK_BYTES = 24 * 1024;

/** Takes terms in rising order, and each term's postings in rising order of document. */
export class SegmentWriter {
  /** After each posting, the caller writes here the gaps between its positions. */
  readonly positions = new ByteWriter();
  readonly #block = new TermBlockWriter();
  readonly #blocks: Uint8Array[] = [];
  readonly #firstTerms: string[] = [];
  #previous = 0;
  #size = 0;

  posting(document: number, count: number, fields: number): void {
    writePosting(this.#block.postings, document - this.#previous, count, fields);
    this.#previous = document;
    this.#size++;
  }

  endTerm(term: string): void {
    if (this.#size > 0) this.#block.endTerm(term, this.#size, this.positions.length);
    this.#previous = 0;
    this.#size = 0;
    if (this.#block.bytes >= BLOCK_BYTES) this.#endBlock();
  }

  finish(columns: Columns, chunks: Slice[]): SegmentData {
    this.#endBlock();
    return { blocks: this.#blocks, firstTerms: this.#firstTerms, positions: this.positions.take(), columns, chunks };
  }

  #endBlock(): void {
    if (this.#block.firstTerm === undefined) return;
    this.#firstTerms.push(this.#block.firstTerm);
    this.#blocks.push(this.#block.take());
  }
}
