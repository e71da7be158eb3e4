import { AsyncIterReader, WARCParser, type WARCRecord } from "warcio";
import { decompress, TooLarge } from "../fetch/decompress.ts";
import type { SourceFailure } from "../fetch/source.ts";
import type { SourceMetadata } from "../fetch/source-metadata.ts";
import { MAX_BODY_BYTES, tooLarge } from "../fetch/transport.ts";
import { isIndexed, isReadable } from "../page/formats/formats.ts";
import { Refusal, reasonOf } from "../text/refusal.ts";
import { normaliseUrl } from "../text/url.ts";
import { PAGE_HEADER, readPageHeader } from "./page-header.ts";

interface Payload {
  type: string;
  body: Buffer;
}

/** What a response, a resource or a revisit in an archive turns out to be. */
export type Archived =
  | ({ kind: "page"; id: string; url?: string; metadata: SourceMetadata } & Payload)
  | { kind: "record"; id: string; url?: string; metadata: SourceMetadata; title: string; text: string }
  | { kind: "skipped"; as: Skip }
  | ({ kind: "failed" } & SourceFailure);

export type Skip = "redirects" | "errors" | "repeats" | "not pages";

/** The largest page, with room for its headers and the lengths of its chunks. */
const MOST_BLOCK_BYTES = MAX_BODY_BYTES * 1.1;
const MOST_TYPE_LENGTH = 200;

export const CUT_SHORT = "the archive is cut short or damaged. The pages before that place were read";

/** Its start, if it is too long to hold. It is always read to its end: warcio's own skipping never ends in a cut file. */
async function blockOf(record: WARCRecord): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of record.reader) {
    if (size <= MOST_BLOCK_BYTES) chunks.push(chunk);
    size += chunk.length;
  }
  if (size !== record.warcContentLength) throw new Refusal(CUT_SHORT);
  return Buffer.concat(chunks);
}

/** Read here, within the record: warcio's reader runs into the next one where a server ended its lines without CR. */
async function payloadOf(block: Buffer): Promise<Payload | Skip> {
  const head = /^HTTP\/\S+ +(\d{3}).*?\n\r?\n/s.exec(block.toString("latin1", 0, 64 * 1024));
  if (!head) return "not pages";
  if (head[1] === "304") return "repeats";
  if (!/^20[03]/.test(head[1]!)) return head[1]!.startsWith("3") ? "redirects" : "errors";
  const header = (name: string): string => new RegExp(`^${name}:(.*)`, "im").exec(head[0])?.[1]?.trim() ?? "";
  const type = header("content-type");
  if (!isReadable(type)) return "not pages";
  if (block.length > MOST_BLOCK_BYTES) throw new TooLarge();
  const sent = block.subarray(head[0].length);
  const joined = /chunked/i.test(header("transfer-encoding"))
    ? await new AsyncIterReader([sent], null, true).readFully()
    : sent;
  return { type, body: await decompress(Buffer.from(joined), header("content-encoding"), MAX_BODY_BYTES) };
}

async function archivedOf(record: WARCRecord, block: Buffer): Promise<Archived | undefined> {
  const own = readPageHeader(record.warcHeader(PAGE_HEADER));
  // As a crawl spells it, by which the text of links to the page finds it.
  const target = normaliseUrl(record.warcTargetURI ?? "");
  const described = own ?? (target && { id: target, url: target, title: undefined, crawled: true });
  if (!described) return undefined;
  if (record.warcType === "revisit") return { kind: "skipped", as: "repeats" };
  if (record.warcType !== "response" && record.warcType !== "resource") return undefined;
  const { id, url, title, ...metadata } = described;
  if (title !== undefined) return { kind: "record", id, url, metadata, title, text: block.toString() };
  try {
    const stated = record.warcContentType ?? "";
    // An added file of no known type was stored with none, and a record must have one.
    const resource = { type: own && stated === "application/octet-stream" ? "" : stated, body: block };
    const payload = record.warcType === "response" ? await payloadOf(block) : resource;
    if (typeof payload === "string") return { kind: "skipped", as: payload };
    const isPage =
      own || (payload.body.length > 0 && new URL(id).pathname !== "/robots.txt" && isIndexed({ ...payload, url: id }));
    if (!isPage) return { kind: "skipped", as: "not pages" };
    if (payload.body.length > MAX_BODY_BYTES) throw new TooLarge();
    return { kind: "page", id, url, metadata, body: payload.body, type: payload.type.slice(0, MOST_TYPE_LENGTH) };
  } catch (error) {
    return {
      kind: "failed",
      id,
      error: error instanceof TooLarge ? tooLarge() : `it could not be unpacked: ${reasonOf(error)}`,
    };
  }
}

/** What the bytes of an uncompressed WARC hold, a record at a time. Throws a `Refusal` where they stop making sense. */
export async function* readWarc(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Archived> {
  let records = 0;
  for await (const record of new WARCParser(new AsyncIterReader(bytes, null), { parseHttp: false })) {
    const isRecord = record.warcHeaders.statusline.startsWith("WARC/") && record.warcHeader("Content-Length");
    if (!isRecord) throw new Refusal(records > 0 ? CUT_SHORT : "it is not a WARC file");
    records++;
    const archived = await archivedOf(record, await blockOf(record));
    if (archived) yield archived;
  }
}
