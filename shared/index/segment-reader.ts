import { type ByteRange, requireBlob, type Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode } from "../ports/records.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { unpackChunk } from "./batch.ts";
import { cached, hasRoomToPreload, type Kind, type Load } from "./cache.ts";
import { BYTES_PER_DOCUMENT, type Columns } from "./columns.ts";
import type { Document } from "./document.ts";
import type { SegmentInfo } from "./manifest.ts";
import { damaged, unpack } from "./packing.ts";
import {
  blockKey,
  chunkAt,
  chunksOf,
  loadHead,
  loadStaticRanks,
  loadVectors,
  partOf,
  type SegmentHead,
} from "./segment-store.ts";
import { TermBlock } from "./term-block.ts";
import type { Vectors } from "./vectors.ts";
import { type Spellings, unpackSpellings } from "./vocabulary.ts";

type ReadRange = (blob: string, range: ByteRange) => Promise<Uint8Array>;

/** One segment as a manifest names it. Its parts are read on first use. */
export class SegmentReader {
  readonly info: SegmentInfo;
  readonly columns: Columns;
  readonly sites: string[];
  readonly languages: string[];
  readonly #platform: Platform;
  readonly #head: SegmentHead;
  readonly #longBlocks: Set<number>;

  static async open(platform: Platform, info: SegmentInfo): Promise<SegmentReader> {
    const [head, staticRank] = await Promise.all([
      cached(platform, info.blob, async () => [await loadHead(platform, info), info.documents * BYTES_PER_DOCUMENT]),
      info.ranks &&
        cached(platform, info.ranks, async () => [await loadStaticRanks(platform, info.ranks!), info.documents]),
    ]);
    return new SegmentReader(platform, info, head, staticRank || head.columns.staticRank);
  }

  private constructor(platform: Platform, info: SegmentInfo, head: SegmentHead, staticRank: Uint8Array) {
    this.#platform = platform;
    this.#head = head;
    this.#longBlocks = new Set(head.longBlocks);
    this.info = info;
    this.sites = head.sites;
    this.languages = head.languages;
    this.columns = { ...head.columns, staticRank };
  }

  /** The batches that hold its stored documents. */
  get batchBlobs(): string[] {
    return this.#head.blobs;
  }

  /** The number of the only block that can hold the term, or -1. */
  blockOf(term: string): number {
    const { firstTerms } = this.#head;
    let low = 0;
    for (let high = firstTerms.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (firstTerms[middle]! <= term) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  block(number: number): Promise<TermBlock> {
    return this.#cachedPart("block", number, async () => {
      const item = await this.#platform.table.get(blockKey(this.info.blob, number));
      if (!item) throw damaged(`block ${number} of ${this.info.blob} is missing`);
      const block = new TermBlock(item.value);
      return [block, block.bytes];
    });
  }

  positions(block: number, read = this.#read): Promise<Uint8Array> {
    return this.#cachedPart("positions", block, async () => {
      const bytes = new Uint8Array(unpack(await read(this.info.blob, this.#head.positions[block]!)));
      return [bytes, bytes.length];
    });
  }

  packedVocabulary(): Promise<Uint8Array> {
    return cached(this.#platform, `${this.info.blob} vocabulary`, async () => {
      const bytes = await this.#read(this.info.blob, this.info.vocabulary);
      return [bytes, bytes.length];
    });
  }

  spellings(): Promise<Spellings> {
    return cached(this.#platform, `${this.info.blob} spellings`, async () => {
      const spellings = unpackSpellings(await this.packedVocabulary());
      return [spellings, spellings.folded.length * 120];
    });
  }

  async vectors(): Promise<Vectors | undefined> {
    if (!this.info.vectors) return undefined;
    return cached(this.#platform, this.info.vectors.blob, async () => {
      const vectors = await loadVectors(this.#platform, this.info);
      return [vectors, 2 * (vectors?.signs.byteLength ?? 0)];
    });
  }

  /** Names a document as it was stored. A merge keeps the name, and a replacement has another. */
  versionOf(row: number): string {
    const { blob, offset } = chunkAt(this.#head, this.columns.chunk[row]!);
    return `${blob} ${offset} ${this.columns.slot[row]}`;
  }

  /** So that each chunk is read once. */
  inStoredOrder(rows: number[]): number[] {
    return rows.toSorted((a, b) => this.columns.chunk[a]! - this.columns.chunk[b]!);
  }

  /** What is read only `once`, as by an export, is not cached: it would push out what searches use. */
  async document(row: number, { once = false } = {}): Promise<Document> {
    const chunk = chunkAt(this.#head, this.columns.chunk[row]!);
    const documents = once ? unpackChunk(await this.#read(chunk.blob, chunk)) : await this.#chunk(chunk);
    return documents[this.columns.slot[row]!]!;
  }

  /** Reads the inverted file into the cache, as far as there is room. Long lists are left for `preloadRest`. */
  async preloadLists(): Promise<void> {
    if (hasRoomToPreload(this.#platform, "part")) await this.vectors();
    await this.#preload("lists", async (read) => {
      await this.packedVocabulary();
      const short = [...this.#head.firstTerms.keys()].filter((number) => !this.#longBlocks.has(number));
      await this.#preloadBlocks(short, read);
    });
  }

  preloadRest(): Promise<void> {
    return this.#preload("rest", async (read) => {
      await this.#preloadBlocks(this.#head.longBlocks, read);
      for (const chunk of chunksOf(this.#head).sort((a, b) => a.blob.localeCompare(b.blob))) {
        if (hasRoomToPreload(this.#platform, "passing")) await this.#chunk(chunk, read);
      }
    });
  }

  async #preloadBlocks(numbers: number[], read: ReadRange): Promise<void> {
    await mapConcurrently(numbers, 8, async (number) => {
      if (hasRoomToPreload(this.#platform, this.#kindOf(number)))
        await Promise.all([this.block(number), this.positions(number, read)]);
    });
  }

  /** Once a long list has been worked out, its block is only a second copy. */
  #kindOf(block: number): Kind {
    return this.#longBlocks.has(block) ? "passing" : "part";
  }

  #cachedPart<T>(part: string, block: number, load: Load<T>): Promise<T> {
    return cached(this.#platform, `${this.info.blob} ${part} ${block}`, load, this.#kindOf(block));
  }

  #chunk(chunk: Slice, read = this.#read): Promise<Document[]> {
    const load = async (): Promise<[Document[], number]> => {
      const json = unpack(await read(chunk.blob, chunk));
      return [decode<Document[]>(json), Math.ceil(json.length * 1.25)];
    };
    return cached(this.#platform, `${chunk.blob} ${chunk.offset}`, load, "passing");
  }

  readonly #read: ReadRange = (blob, range) => requireBlob(this.#platform.blobs, blob, range);

  /** Runs `load` once, and serves each run of its reads from the same blob with one request. */
  #preload(part: string, load: (read: ReadRange) => Promise<void>): Promise<void> {
    let last: { blob: string; bytes: Promise<Buffer> } | undefined;
    const read: ReadRange = async (blob, range) => {
      if (last?.blob !== blob) last = { blob, bytes: requireBlob(this.#platform.blobs, blob) };
      return partOf(await last.bytes, range);
    };
    return cached(this.#platform, `${this.info.blob} preloaded ${part}`, async () => [await load(read), 0]);
  }
}
