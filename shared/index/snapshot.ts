import type { Platform } from "../ports/platform.ts";
import { hashText } from "../text/hash.ts";
import { ByteReader } from "./bytes.ts";
import { cached } from "./cache.ts";
import { type Columns, DELETED } from "./columns.ts";
import type { Document } from "./document.ts";
import { blobsOf, liveDocuments, type Manifest } from "./manifest.ts";
import { addBitmap, addPosting, emptyPostings, type Postings, readPostings } from "./postings.ts";
import { SegmentReader } from "./segment-reader.ts";
import type { TermBlock } from "./term-block.ts";

/** A snapshot numbers a document by its segment, then its row. */
export const ROW_BITS = 16;
export const rowOf = (document: number): number => document & 0xffff;

/** Where a term stands in each of its documents: those of posting `i` are from `starts[i]` up to `starts[i + 1]`. */
export interface Positions {
  starts: Uint32Array;
  places: Uint32Array;
  /** For each posting, a bit for each of its places modulo 32, which rules most phrases out in one step. */
  masks: Int32Array;
}

/** A term's list in one segment. */
interface Entry {
  segment: number;
  block: TermBlock;
  entry: number;
  positions: Uint8Array | undefined;
}

/** The same for manifests that hold the same documents in the same places. */
export const editionOf = ({ segments }: Manifest): number => hashText(blobsOf(segments).join());

/**
 * A topic's index as of one manifest. It hides segments and deleted documents: its lists and its statistics are
 * those of the live documents, however they are split.
 */
export class Snapshot {
  readonly segments: SegmentReader[];
  readonly edition: number;
  readonly size: number;
  readonly meanLength: number;
  readonly meanTitleLength: number;
  /** Whether any document can be another's near-duplicate. */
  readonly hasFingerprints: boolean;
  readonly #hasDeleted: boolean;
  readonly #platform: Platform;
  readonly #topicId: string;

  static async open(platform: Platform, topicId: string, manifest: Manifest): Promise<Snapshot> {
    const segments = await Promise.all(manifest.segments.map((info) => SegmentReader.open(platform, info)));
    const sums = await Promise.all(
      segments.map(({ info, columns }) =>
        cached(platform, `${info.standing ?? info.blob} sums`, async () => [sumsOf(columns), 0]),
      ),
    );
    return new Snapshot(platform, topicId, manifest, segments, sums);
  }

  private constructor(
    platform: Platform,
    topicId: string,
    manifest: Manifest,
    segments: SegmentReader[],
    sums: Sums[],
  ) {
    const total = (name: keyof Sums): number => sums.reduce((sum, each) => sum + each[name], 0);
    this.#platform = platform;
    this.#topicId = topicId;
    this.#hasDeleted = segments.some(({ info }) => info.live < info.documents);
    this.segments = segments;
    this.edition = editionOf(manifest);
    this.size = liveDocuments(manifest);
    this.meanLength = total("words") / this.size || 1;
    this.meanTitleLength = total("titleWords") / this.size || 1;
    this.hasFingerprints = total("fingerprints") > 0;
  }

  columnsOf(document: number): Columns {
    return this.segments[document >>> ROW_BITS]!.columns;
  }

  /** The hash of its id, which breaks ties. */
  keyOf(document: number): number {
    return this.columnsOf(document).key[rowOf(document)]!;
  }

  /** Empty for a document with no address. */
  siteOf(document: number): string {
    const { sites, columns } = this.segments[document >>> ROW_BITS]!;
    return sites[columns.site[rowOf(document)]!]!;
  }

  fingerprintOf(document: number): Int32Array {
    return this.columnsOf(document).fingerprint.subarray(rowOf(document) * 4, rowOf(document) * 4 + 4);
  }

  stored(document: number): Promise<Document> {
    return this.segments[document >>> ROW_BITS]!.document(rowOf(document));
  }

  find(id: string): number | undefined {
    const key = hashText(id);
    for (const [segment, { columns }] of this.segments.entries()) {
      const row = columns.key.indexOf(key);
      if (row >= 0 && columns.standing[row] !== DELETED) return (segment << ROW_BITS) | row;
    }
    return undefined;
  }

  everyDocument(): Uint32Array {
    const documents = new Uint32Array(this.size);
    let size = 0;
    this.segments.forEach(({ columns: { standing } }, segment) => {
      for (let row = 0; row < standing.length; row++) {
        if (standing[row] !== DELETED) documents[size++] = (segment << ROW_BITS) | row;
      }
    });
    return documents;
  }

  /** Keeps what is worked out from this snapshot, until a newer one needs the same or the cache is full. */
  derived<T>(name: string, work: () => Promise<[value: T, bytes: number]>): Promise<T> {
    return cached(this.#platform, `${this.#topicId} ${name}`, work, "derived", this.edition);
  }

  postings(term: string): Promise<Postings> {
    return this.derived(`postings ${term}`, async () => {
      const all = decodeAll(await this.#entries(term, false));
      const live = this.#hasDeleted ? { ...all, size: 0 } : all;
      for (let at = 0; this.#hasDeleted && at < all.size; at++) {
        if (this.#isLive(all.documents[at]!)) addPosting(live, all.documents[at]!, all.counts[at]!, all.fields[at]!);
      }
      addBitmap(live, this.segments.length << ROW_BITS);
      return [live, all.size * 7 + (live.bitmap?.byteLength ?? 0)];
    });
  }

  /** In step with `postings`. */
  positions(term: string): Promise<Positions> {
    return this.derived(`positions ${term}`, async () => {
      const entries = await this.#entries(term, true);
      const all = this.#hasDeleted ? decodeAll(entries) : await this.postings(term);
      const positions = this.#decodePositions(entries, all);
      return [positions, positions.starts.buffer.byteLength];
    });
  }

  #decodePositions(entries: Entry[], { size, documents, counts }: Postings): Positions {
    let occurrences = 0;
    for (let at = 0; at < size; at++) occurrences += counts[at]!;
    const buffer = new ArrayBuffer(4 * (2 * size + 1 + occurrences));
    const masks = new Int32Array(buffer, 0, size);
    const starts = new Uint32Array(buffer, 4 * size, size + 1);
    const places = new Uint32Array(buffer, 4 * (2 * size + 1));
    let posting = 0;
    let live = 0;
    let filled = 0;
    for (const { segment, block, entry, positions } of entries) {
      const { standing } = this.segments[segment]!.columns;
      const gaps = new ByteReader(positions!);
      gaps.at = block.positionsStart(entry);
      for (const end = posting + block.size(entry); posting < end; posting++) {
        let mask = 0;
        for (let left = counts[posting]!, place = 0; left > 0; left--) {
          place += gaps.varint();
          places[filled++] = place;
          mask |= 1 << place;
        }
        masks[live] = mask;
        if (this.#hasDeleted && standing[rowOf(documents[posting]!)] === DELETED) filled = starts[live]!;
        else starts[++live] = filled;
      }
    }
    return { starts, places, masks };
  }

  #isLive(document: number): boolean {
    return this.columnsOf(document).standing[rowOf(document)] !== DELETED;
  }

  async #entries(term: string, withPositions: boolean): Promise<Entry[]> {
    const entries = await Promise.all(
      this.segments.map(async (reader, segment) => {
        const number = reader.blockOf(term);
        if (number < 0) return undefined;
        const [block, positions] = await Promise.all([
          reader.block(number),
          withPositions ? reader.positions(number) : undefined,
        ]);
        return { segment, block, entry: block.find(term), positions };
      }),
    );
    return entries.filter((found): found is Entry => found !== undefined && found.entry >= 0);
  }
}

function decodeAll(entries: Entry[]): Postings {
  const postings = emptyPostings(entries.reduce((sum, { block, entry }) => sum + block.size(entry), 0));
  for (const { segment, block, entry } of entries) readPostings(block.postings(entry), postings, segment << ROW_BITS);
  return postings;
}

/** Over a segment's live documents. */
interface Sums {
  words: number;
  titleWords: number;
  fingerprints: number;
}

function sumsOf({ standing, length, titleLength, fingerprint }: Columns): Sums {
  const sums = { words: 0, titleWords: 0, fingerprints: 0 };
  for (let row = 0; row < standing.length; row++) {
    if (standing[row] === DELETED) continue;
    sums.words += length[row]!;
    sums.titleWords += titleLength[row]!;
    if (fingerprint[row * 4] !== 0) sums.fingerprints++;
  }
  return sums;
}
