import { PAGE_TYPES } from "../page/page.ts";
import type { Slice } from "../ports/blobs.ts";
import type { Step } from "../ports/platform.ts";
import { DAY } from "../text/duration.ts";
import { hashText } from "../text/hash.ts";
import { normaliseUrl, siteOf } from "../text/url.ts";
import { unpackVector } from "../text/vector.ts";
import { type Batch, unpackChunk } from "./batch.ts";
import { type Columns, copyRow, DELETED, Flag, languageNumber, newColumns, staticRankOf, UNDATED } from "./columns.ts";
import type { Amendment, Document } from "./document.ts";
import { Inverter } from "./invert.ts";
import { isStructured } from "./markers.ts";
import { Numbering } from "./numbering.ts";
import { partOf } from "./segment-store.ts";
import { type SegmentData, SegmentWriter } from "./segment-writer.ts";
import { emptyVectors, setVector, type Vectors, widthOf } from "./vectors.ts";
import { packVocabulary } from "./vocabulary.ts";

export interface Built {
  segment: SegmentData;
  /** By key, the new static rank of documents in older segments: 0 for those replaced or removed. */
  changes: Map<number, number>;
}

/** A segment as its documents arrive. Each is taken apart at once, so that its text is short-lived. */
class Draft {
  readonly chunks: Slice[] = [];
  /** In the order of arrival, with rows for documents that are later replaced. */
  readonly #columns: Columns;
  readonly #rowsByKey = new Map<number, number>();
  readonly #inverter = new Inverter();
  readonly #sites = new Numbering<string>();
  readonly #languages = new Numbering<string>("");
  /** By row of arrival. */
  readonly #vectors = new Map<number, NonNullable<Document["vector"]>>();
  #size = 0;

  constructor(room: number) {
    this.#columns = newColumns(room);
  }

  /** The document is in the last of the chunks. */
  add(key: number, document: Document, slot: number): void {
    const columns = this.#columns;
    const row = this.#size++;
    this.#rowsByKey.set(key, row);
    const url = document.url && normaliseUrl(document.url);
    columns.key[row] = key;
    columns.storedAt[row] = document.storedAt;
    columns.site[row] = this.#sites.numberOf(url ? siteOf(url) : "");
    const [inTitle, inText] = this.#inverter.add(document);
    columns.titleLength[row] = Math.min(inTitle, 0xffff);
    columns.length[row] = inTitle + inText;
    const published = Date.parse(document.published ?? "");
    columns.published[row] = Number.isNaN(published) ? UNDATED : Math.floor(published / DAY);
    if (document.fingerprint) columns.fingerprint.set(document.fingerprint, row * 4);
    columns.chunk[row] = this.chunks.length - 1;
    columns.slot[row] = slot;
    columns.type[row] = PAGE_TYPES.indexOf(document.type);
    columns.staticRank[row] = staticRankOf(document.relevance);
    columns.language[row] = languageNumber(this.#languages, document.language ?? "");
    columns.flags[row] =
      (document.passages ? Flag.current : 0) |
      (isStructured(document) ? Flag.structured : 0) |
      (document.links?.length ? Flag.linking : 0);
    if (document.vector) this.#vectors.set(row, document.vector);
  }

  amend(key: number, staticRank: number): void {
    const row = this.#rowsByKey.get(key);
    if (staticRank === DELETED) this.#rowsByKey.delete(key);
    else if (row !== undefined) this.#columns.staticRank[row] = staticRank;
  }

  finish(): SegmentData {
    const { staticRank } = this.#columns;
    const order = [...this.#rowsByKey.values()].sort((a, b) => staticRank[b]! - staticRank[a]!);
    const columns = newColumns(order.length);
    for (const [row, arrived] of order.entries()) copyRow(this.#columns, arrived, columns, row);
    const writer = new SegmentWriter();
    const vocabulary = packVocabulary(this.#inverter.writeTo(writer, order));
    const names = { sites: this.#sites.values, languages: this.#languages.values };
    return { ...writer.finish(), columns, chunks: this.chunks, ...names, vectors: this.#vectorsOf(order), vocabulary };
  }

  /** Those of one model. */
  #vectorsOf(order: number[]): Vectors | undefined {
    let vectors: Vectors | undefined;
    for (const [row, arrived] of order.entries()) {
      const given = this.#vectors.get(arrived);
      if (!given) continue;
      const vector = unpackVector(given.packed);
      vectors ??= emptyVectors(given.model, widthOf(vector), order.length);
      if (given.model === vectors.model) setVector(vectors, row, vector);
    }
    return vectors;
  }
}

/** Turns batches, oldest first, into one segment. */
export const buildSegment: Step<{ batch: Batch; bytes: Uint8Array }[], Built> = {
  name: "index.build",
  unlimited: true,
  run(batches) {
    const draft = new Draft(batches.reduce((sum, { batch }) => sum + batch.documents, 0));
    const changes = new Map<number, number>();
    for (const { batch, bytes } of batches) {
      for (const amendment of batch.amendments ? unpackChunk<Amendment>(partOf(bytes, batch.amendments)) : []) {
        const key = hashText(amendment.id);
        const staticRank = "remove" in amendment ? DELETED : staticRankOf(amendment.relevance);
        if (changes.get(key) !== DELETED) changes.set(key, staticRank);
        draft.amend(key, staticRank);
      }
      for (const range of batch.chunks) {
        draft.chunks.push({ blob: batch.blob, ...range });
        unpackChunk(partOf(bytes, range)).forEach((document, slot) => {
          const key = hashText(document.id);
          draft.add(key, document, slot);
          changes.set(key, DELETED);
        });
      }
    }
    return { segment: draft.finish(), changes };
  },
};
