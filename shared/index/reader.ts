import type { Platform } from "../ports/platform.ts";
import { hashText } from "../text/hash.ts";
import { readTask } from "../work/task.ts";
import { DELETED, relevanceOf } from "./columns.ts";
import type { Document } from "./document.ts";
import { BACKFILL, EMPTY_MANIFEST, INDEX, type Manifest } from "./manifest.ts";
import { SegmentReader } from "./segment-reader.ts";

export async function readManifest(platform: Platform, topicId: string): Promise<Manifest> {
  return (await readTask<Manifest, unknown>(platform, INDEX, topicId))?.state ?? EMPTY_MANIFEST;
}

/** Whether some pages have no vector, or are yet to be read again. */
export async function isBehind(platform: Platform, topicId: string, canEmbed = async () => true): Promise<boolean> {
  const { segments } = await readManifest(platform, topicId);
  if (segments.some(({ awaitsReading = true }) => awaitsReading)) return true;
  return segments.some(({ awaitsVectors = true }) => awaitsVectors) && canEmbed();
}

/** Whether pages are being given their vectors. A task that keeps failing is not waited for. */
export async function isBackfilling(platform: Platform, topicId: string): Promise<boolean> {
  const record = await readTask(platform, BACKFILL, topicId);
  return record !== undefined && !record.failing;
}

/** The live segments of a topic, as of now. */
export async function openIndex(platform: Platform, topicId: string): Promise<SegmentReader[]> {
  const { segments } = await readManifest(platform, topicId);
  return Promise.all(segments.map((info) => SegmentReader.open(platform, info)));
}

export async function currentDocument(
  segment: SegmentReader,
  row: number,
  options?: { once: boolean },
): Promise<Document> {
  return { ...(await segment.document(row, options)), relevance: relevanceOf(segment.columns.staticRank[row]!) };
}

export async function findDocument(platform: Platform, topicId: string, id: string): Promise<Document | undefined> {
  const key = hashText(id);
  for (const segment of await openIndex(platform, topicId)) {
    const row = segment.columns.key.indexOf(key);
    if (row >= 0 && segment.columns.staticRank[row] !== DELETED) return currentDocument(segment, row);
  }
  return undefined;
}

export interface Row {
  segment: SegmentReader;
  row: number;
  key: number;
}

/** The first `limit` live rows whose key is above `after`, and how many follow. Merges do not disturb this order. */
export async function rowsAfter(
  platform: Platform,
  topicId: string,
  limit: number,
  after = -1,
): Promise<{ rows: Row[]; left: number }> {
  const segments = await openIndex(platform, topicId);
  const visit = (each: (segment: SegmentReader, row: number, key: number) => unknown): void => {
    for (const segment of segments) {
      segment.columns.key.forEach((key, row) => {
        if (key > after && segment.columns.staticRank[row] !== DELETED) each(segment, row, key);
      });
    }
  };
  const keys: number[] = [];
  visit((_segment, _row, key) => keys.push(key));
  const last = Float64Array.from(keys).sort()[limit - 1] ?? Infinity;
  const rows: Row[] = [];
  visit((segment, row, key) => key <= last && rows.push({ segment, row, key }));
  return { rows: rows.sort((a, b) => a.key - b.key), left: keys.length - rows.length };
}

/** Up to `limit` live documents. Pass `next` back as `after` for the following page; it is absent after the last. */
export async function listDocuments(
  platform: Platform,
  topicId: string,
  limit: number,
  after = -1,
): Promise<{ documents: Document[]; next?: number }> {
  const { rows, left } = await rowsAfter(platform, topicId, limit, after);
  const documents: Document[] = [];
  for (const { segment, row } of rows) documents.push(await currentDocument(segment, row));
  return { documents, next: left > 0 ? rows.at(-1)!.key : undefined };
}
