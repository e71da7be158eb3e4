import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { WARCRecord, WARCSerializer } from "warcio";
import manifest from "../../package.json" with { type: "json" };
import { type Copy, readCopy } from "../page/copy.ts";
import type { Blobs } from "../ports/blobs.ts";
import { type ExportFormat, metadataOf } from "./formats.ts";
import { PAGE_HEADER, writePageHeader } from "./page-header.ts";

const hashOf = (head: string, body: Uint8Array): string => createHash("sha256").update(head).update(body).digest("hex");

/** Each record is a gzip member of its own, so that a reader can start at any. */
async function serialise(record: WARCRecord): Promise<Uint8Array> {
  return promisify(gzip)(await WARCSerializer.serialize(record));
}

/** Left to warcio, each digest would take a WebAssembly instance of its own, which nearly doubles an export's time. */
function withDigests(record: WARCRecord, body: Uint8Array): WARCRecord {
  const { headers } = record.warcHeaders;
  const payload = hashOf("", body);
  headers.set("WARC-Payload-Digest", `sha256:${payload}`);
  headers.set(
    "WARC-Block-Digest",
    `sha256:${record.httpHeaders ? hashOf(`${record.httpHeaders}\r\n`, body) : payload}`,
  );
  return record;
}

/** A UUID of version 8, which RFC 9562 leaves for such names made from a hash. */
const recordIdOf = (header: string, body: Uint8Array): string =>
  hashOf(header, body).replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "<urn:uuid:$1-$2-8$3-8$4-$5>");

/** A store of format 1 may have lost a copy whose text it still has. */
async function bodyOf(blobs: Blobs, copy: Copy): Promise<Buffer | undefined> {
  return readCopy(blobs, copy).catch(async (error: unknown) => {
    if (await blobs.get(copy.blob, { offset: copy.offset, length: 1 })) throw error;
    return undefined;
  });
}

/**
 * A fetched page is a response with its type as the one header, since no other was kept: so no cookie can be in it.
 * A file, or a page with no copy, is a resource.
 */
export const warc: ExportFormat = {
  head(topic, now) {
    const info = { software: `Vortal ${manifest.version}`, format: "WARC File Format 1.0", isPartOf: topic };
    return serialise(WARCRecord.createWARCInfo({ date: new Date(now).toISOString() }, info));
  },
  async record(page, blobs) {
    const { id, url, title, text, copy } = page;
    const stored = copy && (await bodyOf(blobs, copy));
    const body = stored ?? Buffer.from(text);
    const type = stored ? copy.type.replace(/[^ -~]/g, "") : "text/plain; charset=utf-8";
    const metadata = metadataOf(page);
    const header = writePageHeader({ id, url, title: stored ? undefined : title, ...metadata });
    const warcHeaders = { "WARC-Record-ID": recordIdOf(header, body), [PAGE_HEADER]: header };
    const typed: Record<string, string> = type ? { "Content-Type": type } : {};
    const kind =
      stored && url
        ? { type: "response" as const, warcHeaders, httpHeaders: { ...typed, "Content-Length": String(body.length) } }
        : { type: "resource" as const, warcHeaders: { ...warcHeaders, ...typed } };
    const target = url ?? `urn:vortal:${encodeURIComponent(Buffer.from(id).toString())}`;
    return serialise(withDigests(WARCRecord.create({ url: target, date: metadata.storedAt, ...kind }, [body]), body));
  },
};
