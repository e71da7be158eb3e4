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
import { type SegmentData, SegmentWriter } from "./segment-writer.ts";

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

export const siteKey = (site: string): number => hashText(site) >>> 0;

function invert(stored: Stored[], chunks: Slice[]): SegmentData {
  const columns = newColumns(stored.length);
  const inverter = new Inverter();
  stored.sort((a, b) => b.standing - a.standing);
  stored.forEach(({ document, key, standing, chunk, slot }, row) => {
    const url = document.url && normaliseUrl(document.url);
    columns.key[row] = key;
    columns.site[row] = url ? siteKey(siteOf(url)) : 0;
    columns.length[row] = inverter.add(document);
    columns.published[row] = document.published ? Date.parse(document.published) / DAY : UNDATED;
    if (document.fingerprint) columns.fingerprint.set(document.fingerprint, row * 4);
    columns.chunk[row] = chunk;
    columns.slot[row] = slot;
    columns.type[row] = PAGE_TYPES.indexOf(document.type);
    columns.standing[row] = standing;
  });
  const writer = new SegmentWriter();
  inverter.writeTo(writer);
  return writer.finish(columns, chunks);
}

/** Turns batches, oldest first, into one segment. */
export const buildSegment: Step<{ batch: Batch; bytes: Uint8Array }[], Built> = {
  name: "index.build",
  run(batches) {
    const latest = new Map<number, Stored>();
    const changes = new Map<number, number>();
    const chunks: Slice[] = [];
    for (const { batch, bytes } of batches) {
      const part = ({ offset, length }: { offset: number; length: number }): Uint8Array =>
        bytes.subarray(offset, offset + length);
      for (const amendment of batch.amendments ? unpackChunk<Amendment>(part(batch.amendments)) : []) {
        const key = hashText(amendment.id);
        const standing = "remove" in amendment ? 0 : standingOf(amendment.relevance);
        if (changes.get(key) !== 0) changes.set(key, standing);
        if (standing === 0) latest.delete(key);
        else if (latest.has(key)) latest.get(key)!.standing = standing;
      }
      for (const range of batch.chunks) {
        const chunk = chunks.push({ blob: batch.blob, ...range }) - 1;
        unpackChunk(part(range)).forEach((document, slot) => {
          const key = hashText(document.id);
          latest.set(key, { document, key, standing: standingOf(document.relevance), chunk, slot });
          changes.set(key, 0);
        });
      }
    }
    return { segment: invert([...latest.values()], chunks), changes };
  },
};
