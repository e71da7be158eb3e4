import { BlobPacker, type Blobs, type ByteRange } from "../ports/blobs.ts";
import { decode, newId } from "../ports/records.ts";
import type { Amendment, Document } from "./document.ts";
import { batchBlob } from "./keys.ts";
import { packAside, unpack } from "./packing.ts";

/**
 * Documents on their way into the index. The blob then stays as their store: segments point into it, so a merge
 * never copies text.
 */
export interface Batch {
  blob: string;
  /** Runs of documents, compressed together. */
  chunks: ByteRange[];
  /** Applied before the documents. */
  amendments?: ByteRange;
  documents: number;
  /** Before compression. */
  bytes: number;
}

/** A hit's snippet costs the unpacking of its chunk, so chunks are small. */
const CHUNK_BYTES = 16 * 1024;

const pack = (records: string[]): Promise<Buffer> => packAside(`[${records.join(",")}]`);

export const unpackChunk = <T = Document>(bytes: Uint8Array): T[] => decode(unpack(bytes));

export async function writeBatch(
  blobs: Blobs,
  topicId: string,
  documents: Document[],
  amendments: Amendment[] = [],
): Promise<Batch> {
  const groups: string[][] = [];
  let bytes = 0;
  let room = 0;
  for (const document of documents) {
    const record = JSON.stringify(document);
    if (record.length > room) {
      groups.push([]);
      room = CHUNK_BYTES;
    }
    groups.at(-1)!.push(record);
    room -= record.length;
    bytes += record.length;
  }
  const packer = new BlobPacker(batchBlob(topicId, newId()));
  const add = (part: Buffer): ByteRange => ({ offset: packer.add(part).offset, length: part.length });
  const chunks = (await Promise.all(groups.map(pack))).map(add);
  const amended = amendments.length > 0 ? add(await pack(amendments.map((each) => JSON.stringify(each)))) : undefined;
  await packer.save(blobs);
  return { blob: packer.key, chunks, amendments: amended, documents: documents.length, bytes };
}
