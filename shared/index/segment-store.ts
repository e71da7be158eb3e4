import { BlobPacker, type ByteRange, requireBlob, type Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, deleteRange, encode, newId, scanItems, sortable } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { BYTES_PER_DOCUMENT, columnsOver } from "./columns.ts";
import { blockPartition, segmentBlob } from "./keys.ts";
import type { SegmentInfo } from "./manifest.ts";
import { Numbering } from "./numbering.ts";
import { damaged, pack, unpack } from "./packing.ts";
import type { SegmentData } from "./segment-writer.ts";

export interface SegmentHead extends Pick<SegmentData, "columns" | "firstTerms" | "chunks" | "sites"> {
  /** Where each block's positions are in the segment's blob, so that they can be fetched together with it. */
  positions: ByteRange[];
}

interface Directory extends Omit<SegmentHead, "columns" | "chunks"> {
  blobs: string[];
  chunks: [blob: number, offset: number, length: number][];
}

export const blockKey = (blob: string, block: number): Key => ({ pk: blockPartition(blob), sk: sortable(block) });

export const partOf = (bytes: Uint8Array, { offset, length }: ByteRange): Uint8Array =>
  bytes.subarray(offset, offset + length);

function packHead({ columns, firstTerms, chunks, sites }: SegmentData, positions: ByteRange[]): Buffer {
  const blobs = new Numbering<string>();
  const directory: Directory = {
    firstTerms,
    positions,
    sites,
    chunks: chunks.map(({ blob, offset, length }) => [blobs.numberOf(blob), offset, length]),
    blobs: blobs.values,
  };
  return pack(Buffer.concat([new Uint8Array(columns.key.buffer), encode(directory)]));
}

export async function loadHead(platform: Platform, info: SegmentInfo): Promise<SegmentHead> {
  const head = unpack(await requireBlob(platform.blobs, info.blob, info.head));
  const columnBytes = info.documents * BYTES_PER_DOCUMENT;
  const { blobs, chunks, ...directory } = decode<Directory>(head.subarray(columnBytes));
  return {
    ...directory,
    columns: columnsOver(new Uint8Array(head.subarray(0, columnBytes)).buffer),
    chunks: chunks.map(([blob, offset, length]): Slice => ({ blob: blobs[blob]!, offset, length })),
  };
}

export async function loadStaticRanks({ blobs }: Platform, blob: string): Promise<Uint8Array> {
  return new Uint8Array(unpack(await requireBlob(blobs, blob)));
}

export async function saveSegment(platform: Platform, topicId: string, segment: SegmentData): Promise<SegmentInfo> {
  const packer = new BlobPacker(segmentBlob(topicId, newId()));
  const add = (part: Uint8Array): ByteRange => ({ offset: packer.add(part).offset, length: part.length });
  const positions = segment.positions.map(add);
  const vocabulary = add(segment.vocabulary);
  const head = add(packHead(segment, positions));
  // The blob goes first: it is how the sweep finds the blocks of an attempt that died.
  await packer.save(platform.blobs);
  await platform.table.put(segment.blocks.map((value, block) => ({ ...blockKey(packer.key, block), value })));
  const documents = segment.columns.key.length;
  const bytes = segment.blocks.reduce((sum, block) => sum + block.length, packer.size);
  return { blob: packer.key, head, vocabulary, documents, live: documents, bytes };
}

/** A whole segment, with its current static rank. */
export async function loadSegment(platform: Platform, info: SegmentInfo): Promise<SegmentData> {
  const blocks: Uint8Array[] = [];
  for await (const { value } of scanItems(platform.table, blockPartition(info.blob))) blocks.push(value);
  const head = await loadHead(platform, info);
  if (blocks.length !== head.firstTerms.length) throw damaged(`a block of ${info.blob} is missing`);
  if (info.ranks) head.columns.staticRank.set(await loadStaticRanks(platform, info.ranks));
  const bytes = await requireBlob(platform.blobs, info.blob);
  const positions = head.positions.map((range) => partOf(bytes, range));
  return { ...head, blocks, positions, vocabulary: partOf(bytes, info.vocabulary) };
}

/** Deletes any blob of an index, and its blocks if it is a segment's. */
export async function deleteIndexBlob({ table, blobs }: Platform, blob: string): Promise<void> {
  if (blob.includes("/segment-")) await deleteRange(table, blockPartition(blob));
  await blobs.delete([blob]);
}
