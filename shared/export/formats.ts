import type { SourceMetadata } from "../fetch/source-metadata.ts";
import type { Document } from "../index/document.ts";
import type { Blobs } from "../ports/blobs.ts";
import { toCsv } from "../text/csv.ts";

/** A kind of file: its head and then a record for each page, joined as they are. */
export interface ExportFormat {
  head(topic: string, now: number): Promise<Uint8Array | string>;
  /** Gives the same bytes for the same page, since a large record is made again for each of its parts. */
  record(page: Document, blobs: Blobs): Promise<Uint8Array | string>;
}

export function metadataOf({
  published,
  type,
  language,
  relevance,
  storedAt,
  gone,
  fingerprint,
}: Document): SourceMetadata {
  return {
    published,
    type,
    language,
    // The index keeps 255 levels.
    relevance: Number(relevance.toFixed(3)),
    storedAt: new Date(storedAt).toISOString(),
    gone: gone === undefined ? undefined : new Date(gone).toISOString(),
    crawled: fingerprint !== undefined,
  };
}

export const jsonLines: ExportFormat = {
  head: async () => "",
  record: async (page) =>
    `${JSON.stringify({ _id: page.id, url: page.url, title: page.title, ...metadataOf(page), text: page.text })}\n`,
};

const COLUMNS = [
  "id",
  "url",
  "title",
  "published",
  "type",
  "language",
  "relevance",
  "storedAt",
  "gone",
  "text",
] as const;

export const csv: ExportFormat = {
  // Without the byte-order mark, Excel would not take it for UTF-8.
  head: async () => `\ufeff${toCsv([[...COLUMNS]])}`,
  async record(page) {
    const row = { ...page, ...metadataOf(page) };
    return toCsv([COLUMNS.map((column) => row[column])]);
  },
};
