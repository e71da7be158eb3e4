import { createHash } from "node:crypto";
import * as z from "zod";
import { PART_BYTES } from "../backup/format.ts";
import { currentDocument, type Row, rowsAfter } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { publicIdOf } from "../search/file-names.ts";
import { SECOND } from "../text/duration.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic } from "../topic/definition.ts";
import { csv, type ExportFormat, jsonLines } from "./formats.ts";

const FORMATS = {
  jsonl: async () => jsonLines,
  csv: async () => csv,
  "warc.gz": async () => (await import("./write-warc.ts")).warc,
} satisfies Record<string, () => Promise<ExportFormat>>;

/** The ending of its file. */
export type FormatName = keyof typeof FORMATS;

export interface ExportPart {
  /** Decoded and joined, the parts are the file. */
  base64: string;
  /** How many pages end in this part. */
  pages: number;
  /** How many are yet to come. */
  left: number;
  /** Pass it as `cursor` for the next part. Absent from the last. */
  next?: string;
}

/** The key of the last page given. Within a record too large for one part, also how much of it is given, and its hash. */
export const cursorSchema = z
  .string()
  .regex(/^(-1|\d{1,16})(\.\d{1,10}\.[\w-]+)?$/, "must be the `next` of the part before");

const MOST_PAGES = 5000;
/** Each is a request or two to the store, and at most 10 MB. */
const PAGES_AT_ONCE = 16;
/** Well within the 29 s of API Gateway. */
const LONGEST_MS = 10 * SECOND;

/**
 * The next part of a topic's file. Nothing is kept between parts, so any node can give the next, and a page that stays
 * in the topic meanwhile comes exactly once.
 */
export async function exportPart(
  platform: Platform,
  topic: Topic,
  { format: name, cursor, hidesPaths }: { format: FormatName; cursor?: string; hidesPaths: boolean },
): Promise<ExportPart> {
  const [after = "-1", given = "0", givenHash] = cursor?.split(".") ?? [];
  const [format, { rows, left }] = await Promise.all([
    FORMATS[name](),
    rowsAfter(platform, topic.id, MOST_PAGES, Number(after)),
  ]);
  const recordOf = async ({ segment, row }: Row): Promise<Buffer> => {
    const page = await currentDocument(segment, row, { once: true });
    return Buffer.from(await format.record(hidesPaths ? { ...page, id: publicIdOf(page) } : page, platform.blobs));
  };
  const head = Buffer.from(cursor ? "" : await format.head(topic.name, platform.now()));
  const partOf = (records: Buffer[], pages: number, within = ""): ExportPart => ({
    base64: Buffer.concat([head, ...records]).toString("base64"),
    pages,
    left: rows.length + left - pages,
    next: rows.length + left > pages ? `${rows[pages - 1]?.key ?? after}${within}` : undefined,
  });

  const first = rows[0] ? await recordOf(rows[0]) : Buffer.alloc(0);
  if (givenHash || first.length > PART_BYTES) {
    const hash = createHash("sha256").update(first).digest("base64url");
    if (givenHash && givenHash !== hash)
      throw new Refusal("A page changed while it was being exported. Export again.", "conflict");
    const end = Number(given) + PART_BYTES;
    const slice = [first.subarray(Number(given), end)];
    return end < first.length ? partOf(slice, 0, `.${end}.${hash}`) : partOf(slice, 1);
  }

  const records = rows[0] ? [first] : [];
  let bytes = first.length;
  for (const until = platform.now() + LONGEST_MS; records.length < rows.length && platform.now() < until; ) {
    for (const record of await Promise.all(rows.slice(records.length, records.length + PAGES_AT_ONCE).map(recordOf))) {
      bytes += record.length;
      if (bytes > PART_BYTES) return partOf(records, records.length);
      records.push(record);
    }
  }
  return partOf(records, records.length);
}
