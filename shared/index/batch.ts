import type { Blobs, ByteRange } from "../ports/blobs.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { decode, newId } from "../ports/records.ts";
import type { Amendment, Document } from "./document.ts";
import { batchBlob } from "./keys.ts";
import { pack, unpack } from "./packing.ts";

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
const CHUNK_BYTES = 8 * 1024;

export const unpackChunk = <T = Document>(bytes: Uint8Array): T[] => decode(unpack(bytes));

/** A batch before it is stored. As bytes, it passes between threads cheaply. */
export interface PackedBatch extends Omit<Batch, "blob"> {
  packed: Uint8Array;
}

export function packBatch(documents: Document[], amendments: Amendment[] = []): PackedBatch {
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
  if (amendments.length > 0) groups.push(amendments.map((each) => JSON.stringify(each)));
  const parts = groups.map((records) => pack(`[${records.join(",")}]`));
  let end = 0;
  const chunks = parts.map(({ length }): ByteRange => {
    end += length;
    return { offset: end - length, length };
  });
  const amended = amendments.length > 0 ? chunks.pop() : undefined;
  return { packed: Buffer.concat(parts), chunks, amendments: amended, documents: documents.length, bytes };
}

export const packingStep: Step<{ documents: Document[]; amendments?: Amendment[] }, PackedBatch> = {
  name: "index.pack",
  unlimited: true,
  run: ({ documents, amendments }) => packBatch(documents, amendments),
};

export async function saveBatch(blobs: Blobs, topicId: string, { packed, ...batch }: PackedBatch): Promise<Batch> {
  const blob = batchBlob(topicId, newId());
  await blobs.put(blob, packed);
  return { blob, ...batch };
}

export async function writeBatch(
  platform: Platform,
  topicId: string,
  documents: Document[],
  amendments?: Amendment[],
): Promise<Batch> {
  return saveBatch(platform.blobs, topicId, await platform.compute(packingStep, { documents, amendments }));
}
