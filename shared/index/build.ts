import { PAGE_TYPES } from "../page/page.ts";
import type { Slice } from "../ports/blobs.ts";
import type { Step } from "../ports/platform.ts";
import { DAY } from "../text/duration.ts";
import { hashText } from "../text/hash.ts";
import { normaliseUrl, siteOf } from "../text/url.ts";
import { type Batch, unpackChunk } from "./batch.ts";
import { newColumns, standingOf, UNDATED } from "./columns.ts";
import type { Amendment, Document } from "./document.ts";
import { Inverter } from "./invert.ts";
import { Numbering } from "./numbering.ts";
import { partOf } from "./segment-store.ts";
import { type SegmentData, SegmentWriter } from "./segment-writer.ts";
import { packVocabulary } from "./vocabulary.ts";

export interface Built {
  segment: SegmentData;
  /** By key, the new standing of documents in older segments: 0 for those replaced or removed. */
  changes: Map<number, number>;
}

interface Stored {
  document: Document;
  key: number;
  standing: number;
  chunk: number;
  slot: number;
}

function invert(stored: Stored[], chunks: Slice[]): SegmentData {
  const columns = newColumns(stored.length);
  const inverter = new Inverter();
  const sites = new Numbering<string>();
  stored.sort((a, b) => b.standing - a.standing);
  stored.forEach(({ document, key, standing, chunk, slot }, row) => {
    const url = document.url && normaliseUrl(document.url);
    columns.key[row] = key;
    columns.storedAt[row] = document.storedAt;
    columns.site[row] = sites.numberOf(url ? siteOf(url) : "");
    const [inTitle, inText] = inverter.add(document);
    columns.titleLength[row] = Math.min(inTitle, 0xffff);
    columns.length[row] = inTitle + inText;
    const published = Date.parse(document.published ?? "");
    columns.published[row] = Number.isNaN(published) ? UNDATED : Math.floor(published / DAY);
    if (document.fingerprint) columns.fingerprint.set(document.fingerprint, row * 4);
    columns.chunk[row] = chunk;
    columns.slot[row] = slot;
    columns.type[row] = PAGE_TYPES.indexOf(document.type);
    columns.standing[row] = standing;
  });
  const writer = new SegmentWriter();
  const vocabulary = packVocabulary(inverter.writeTo(writer));
  return { ...writer.finish(), columns, chunks, sites: sites.values, vocabulary };
}

/** Turns batches, oldest first, into one segment. */
export const buildSegment: Step<{ batch: Batch; bytes: Uint8Array }[], Built> = {
  name: "index.build",
  run(batches) {
    const latest = new Map<number, Stored>();
    const changes = new Map<number, number>();
    const chunks: Slice[] = [];
    for (const { batch, bytes } of batches) {
      for (const amendment of batch.amendments ? unpackChunk<Amendment>(partOf(bytes, batch.amendments)) : []) {
        const key = hashText(amendment.id);
        const standing = "remove" in amendment ? 0 : standingOf(amendment.relevance);
        if (changes.get(key) !== 0) changes.set(key, standing);
        if (standing === 0) latest.delete(key);
        else if (latest.has(key)) latest.get(key)!.standing = standing;
      }
      for (const range of batch.chunks) {
        const chunk = chunks.push({ blob: batch.blob, ...range }) - 1;
        unpackChunk(partOf(bytes, range)).forEach((document, slot) => {
          const key = hashText(document.id);
          latest.set(key, { document, key, standing: standingOf(document.relevance), chunk, slot });
          changes.set(key, 0);
        });
      }
    }
    return { segment: invert([...latest.values()], chunks), changes };
  },
};
