import { readSlice, requireBlob } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { unpackChunk } from "./batch.ts";
import { cached } from "./cache.ts";
import { BYTES_PER_DOCUMENT, type Columns } from "./columns.ts";
import type { Document } from "./document.ts";
import type { SegmentInfo } from "./manifest.ts";
import { Positions, type Postings, readPostings } from "./postings.ts";
import { blockKey, loadHead, type SegmentHead } from "./segment-store.ts";
import { readTermBlock, type TermEntry } from "./term-block.ts";

/** One segment as a manifest names it. Its parts are read on first use. */
export class SegmentReader {
  readonly info: SegmentInfo;
  readonly columns: Columns;
  readonly #platform: Platform;
  readonly #head: SegmentHead;

  static async open(platform: Platform, info: SegmentInfo): Promise<SegmentReader> {
    const [head, standing] = await Promise.all([
      cached(platform, info.blob, async () => [await loadHead(platform, info), info.documents * BYTES_PER_DOCUMENT]),
      info.standing &&
        cached(platform, info.standing, async () => [
          await requireBlob(platform.blobs, info.standing!),
          info.documents,
        ]),
    ]);
    return new SegmentReader(platform, info, head, standing || head.columns.standing);
  }

  private constructor(platform: Platform, info: SegmentInfo, head: SegmentHead, standing: Uint8Array) {
    this.#platform = platform;
    this.#head = head;
    this.info = info;
    this.columns = { ...head.columns, standing };
  }

  /** The batches that hold its stored documents. */
  get batchBlobs(): Set<string> {
    return new Set(this.#head.chunks.map(({ blob }) => blob));
  }

  postings(term: string): Promise<Postings | undefined> {
    return cached(this.#platform, `${this.info.blob} postings ${term}`, async () => {
      const entry = await this.#entry(term);
      return entry ? [readPostings(entry.postings, entry.size), entry.size * 5] : [undefined, 0];
    });
  }

  /** For a term that has postings here. */
  positions(term: string): Promise<Positions> {
    return cached(this.#platform, `${this.info.blob} positions ${term}`, async () => {
      const [entry, postings] = await Promise.all([this.#entry(term), this.postings(term)]);
      const bytes = await requireBlob(this.#platform.blobs, this.info.blob, entry!.positions);
      return [new Positions(bytes, postings!.counts), bytes.length + entry!.size * 4];
    });
  }

  async document(row: number): Promise<Document> {
    const chunk = this.#head.chunks[this.columns.chunk[row]!]!;
    const documents = await cached(this.#platform, `${chunk.blob} ${chunk.offset}`, async () => [
      unpackChunk(await readSlice(this.#platform.blobs, chunk)),
      chunk.length * 6,
    ]);
    return documents[this.columns.slot[row]!]!;
  }

  async #entry(term: string): Promise<TermEntry | undefined> {
    const block = this.#head.firstTerms.findLastIndex((first) => first <= term);
    if (block < 0) return undefined;
    const entries = await cached(this.#platform, `${this.info.blob} block ${block}`, async () => {
      const item = await this.#platform.table.get(blockKey(this.info.blob, block));
      if (!item) throw new Error(`Block ${block} of ${this.info.blob} is missing`);
      const read = readTermBlock(item.value);
      return [new Map(read.map((entry) => [entry.term, entry])), item.value.length + read.length * 250];
    });
    return entries.get(term);
  }
}
