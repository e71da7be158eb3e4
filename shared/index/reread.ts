import { readCopy } from "../page/copy.ts";
import { type Content, contentOf } from "../page/page.ts";
import type { RawPage } from "../page/read.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { packingStep, saveBatch } from "./batch.ts";
import { buildSegment } from "./build.ts";
import { relevanceOf } from "./columns.ts";
import type { Document } from "./document.ts";
import { MAX_SEGMENT_DOCUMENTS } from "./postings.ts";
import { SegmentReader } from "./segment-reader.ts";
import { outdatedRows } from "./segment-store.ts";
import { changeSegments, withBuilt } from "./task.ts";

/** A stored page as this release reads it. One that was added as text has no copy. */
export const readStored: Step<RawPage | Pick<Content, "title" | "text">, Content | undefined> = {
  name: "index.read",
  async run(stored) {
    const { plainPage, readPage } = await import("../page/read.ts");
    if (!("body" in stored)) return contentOf(plainPage(stored.title, stored.text));
    return readPage(stored).then(contentOf, () => undefined);
  },
};

/** Gives a document of format 1 its passages, links and language. One that cannot be read again keeps its text. */
async function reread(platform: Platform, old: Document): Promise<Document> {
  const { id, url, relevance, fingerprint, copy, storedAt, gone, title, text, aside, type, published } = old;
  const stored = copy && (await platform.blobs.get(copy.blob, { offset: copy.offset, length: 1 }));
  const source = stored
    ? { url: url ?? "", type: copy.type, body: await readCopy(platform.blobs, copy) }
    : { title, text };
  const read = await platform.compute(readStored, source).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  const kept = { title, text, aside, type, published };
  const content = stored && read?.text ? read : { ...kept, language: read?.language, passages: [] };
  return { id, url, relevance, fingerprint, copy, storedAt, gone, ...content };
}

/** Of text, as for any build. */
const MOST_CHARACTERS = 16 * 1024 * 1024;
const PAGES_AT_ONCE = 4;

/** By `versionOf`. */
async function rereadSome(
  platform: Platform,
  segments: SegmentReader[],
  isOver: () => boolean,
): Promise<Map<string, Document>> {
  const read = new Map<string, Document>();
  let characters = 0;
  for (const segment of segments) {
    const outdated = segment.inStoredOrder(outdatedRows(segment.columns));
    for (let start = 0; start < outdated.length; start += PAGES_AT_ONCE) {
      await mapConcurrently(outdated.slice(start, start + PAGES_AT_ONCE), PAGES_AT_ONCE, async (row) => {
        const document = await reread(platform, await segment.document(row));
        read.set(segment.versionOf(row), document);
        characters += document.text.length;
      });
      if (isOver() || characters > MOST_CHARACTERS || read.size + PAGES_AT_ONCE > MAX_SEGMENT_DOCUMENTS) return read;
    }
  }
  return read;
}

/** Replaces some outdated documents. One that was replaced or removed meanwhile stays so. */
export async function rereadOutdated(
  platform: Platform,
  topicId: string,
  segments: SegmentReader[],
  isOver: () => boolean,
): Promise<void> {
  const read = await rereadSome(platform, segments, isOver);
  await changeSegments(platform, topicId, async (current) => {
    const documents: Document[] = [];
    const marked = await mapConcurrently(current, 8, async (info) => {
      if (info.awaitsReading === false) return info;
      const segment = await SegmentReader.open(platform, info);
      const outdated = outdatedRows(segment.columns);
      const rows = outdated.filter((row) => read.has(segment.versionOf(row)));
      for (const row of rows) {
        documents.push({
          ...read.get(segment.versionOf(row))!,
          relevance: relevanceOf(segment.columns.staticRank[row]!),
        });
      }
      return { ...info, awaitsReading: rows.length < outdated.length };
    });
    const packed = await platform.compute(packingStep, { documents });
    const batch = await saveBatch(platform.blobs, topicId, packed);
    return withBuilt(
      platform,
      topicId,
      marked,
      await platform.compute(buildSegment, [{ batch, bytes: packed.packed }]),
    );
  });
}
