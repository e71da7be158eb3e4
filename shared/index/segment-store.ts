import { deflateRawSync, inflateRawSync } from "node:zlib";
import { requireBlob, type Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, deleteRange, encode, newId, scanItems, sortable } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { BYTES_PER_DOCUMENT, columnsOver } from "./columns.ts";
import { blockPartition, segmentBlob } from "./keys.ts";
import type { SegmentInfo } from "./manifest.ts";
import type { SegmentData } from "./segment-writer.ts";

export type SegmentHead = Pick<SegmentData, "columns" | "firstTerms" | "chunks">;

interface Directory {
  firstTerms: string[];
  blobs: string[];
  chunks: [blob: number, offset: number, length: number][];
}

export const blockKey = (blob: string, block: number): Key => ({ pk: blockPartition(blob), sk: sortable(block) });

function packHead({ columns, firstTerms, chunks }: SegmentHead): Buffer {
  const blobs = new Map([...new Set(chunks.map(({ blob }) => blob))].map((blob, number) => [blob, number]));
  const directory: Directory = {
    firstTerms,
    blobs: [...blobs.keys()],
    chunks: chunks.map(({ blob, offset, length }) => [blobs.get(blob)!, offset, length]),
  };
  return deflateRawSync(Buffer.concat([new Uint8Array(columns.key.buffer), encode(directory)]), { level: 1 });
}

export async function loadHead({ blobs }: Platform, info: SegmentInfo): Promise<SegmentHead> {
  const head = inflateRawSync(await requireBlob(blobs, info.blob, info.head));
  const columnBytes = info.documents * BYTES_PER_DOCUMENT;
  const directory = decode<Directory>(head.subarray(columnBytes));
  return {
    columns: columnsOver(new Uint8Array(head.subarray(0, columnBytes)).buffer),
    firstTerms: directory.firstTerms,
    chunks: directory.chunks.map(([blob, offset, length]): Slice => ({ blob: directory.blobs[blob]!, offset, length })),
  };
}

export async function saveSegment(platform: Platform, topicId: string, segment: SegmentData): Promise<SegmentInfo> {
  const blob = segmentBlob(topicId, newId());
  const head = packHead(segment);
  // The blob goes first: it is how the sweep finds the blocks of an attempt that died.
  await platform.blobs.put(blob, Buffer.concat([segment.positions, head]));
  await platform.table.put(segment.blocks.map((value, block) => ({ ...blockKey(blob, block), value })));
  const documents = segment.columns.key.length;
  return {
    blob,
    head: { offset: segment.positions.length, length: head.length },
    documents,
    live: documents,
    words: segment.columns.length.reduce((sum, length) => sum + length, 0),
    bytes: segment.blocks.reduce((sum, block) => sum + block.length, segment.positions.length + head.length),
  };
}

/** A whole segment, with its current standing, for a merge. */
export async function loadSegment(platform: Platform, info: SegmentInfo): Promise<SegmentData> {
  const blocks: Uint8Array[] = [];
  for await (const { value } of scanItems(platform.table, blockPartition(info.blob))) blocks.push(value);
  const head = await loadHead(platform, info);
  if (info.standing) head.columns.standing.set(await requireBlob(platform.blobs, info.standing));
  const positions = await requireBlob(platform.blobs, info.blob);
  return { ...head, blocks, positions };
}

/** Deletes any blob of an index, and its blocks if it is a segment's. */
export async function deleteIndexBlob({ table, blobs }: Platform, blob: string): Promise<void> {
  if (blob.includes("/segment-")) await deleteRange(table, blockPartition(blob));
  await blobs.delete([blob]);
}
