import { BlobPacker, type ByteRange, requireBlob, type Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, deleteRange, encode, newId, scanItems, sortable } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { BYTES_PER_DOCUMENT, type Columns, DELETED, Flag, FORMAT_1_BYTES_PER_DOCUMENT, newColumns } from "./columns.ts";
import { blockPartition, segmentBlob, vectorsBlob } from "./keys.ts";
import type { SegmentInfo } from "./manifest.ts";
import { Numbering } from "./numbering.ts";
import { damaged, pack, unpack } from "./packing.ts";
import type { SegmentData } from "./segment-writer.ts";
import { hasVector, isEmbeddable, packVectors, unpackVectors, type Vectors } from "./vectors.ts";

export interface SegmentHead
  extends Pick<SegmentData, "columns" | "firstTerms" | "longBlocks" | "sites" | "languages"> {
  /** The batches that hold its stored documents. */
  blobs: string[];
  /** For `chunkAt`. There may be one for each document, and as objects they would slow the collector. */
  chunks: Uint32Array;
  /** Where each block's positions are in the segment's blob, so that they can be fetched together with it. */
  positions: ByteRange[];
}

interface Directory extends Omit<SegmentHead, "columns" | "chunks"> {
  chunks: [blob: number, offset: number, length: number][];
}

const CHUNK_WIDTH = 3;

export function chunkAt({ blobs, chunks }: SegmentHead, number: number): Slice {
  const at = number * CHUNK_WIDTH;
  return { blob: blobs[chunks[at]!]!, offset: chunks[at + 1]!, length: chunks[at + 2]! };
}

export const chunksOf = (head: SegmentHead): Slice[] =>
  Array.from({ length: head.chunks.length / CHUNK_WIDTH }, (_, number) => chunkAt(head, number));

export const blockKey = (blob: string, block: number): Key => ({ pk: blockPartition(blob), sk: sortable(block) });

export const partOf = (bytes: Uint8Array, { offset, length }: ByteRange): Uint8Array =>
  bytes.subarray(offset, offset + length);

function packHead(segment: SegmentData, positions: ByteRange[]): Buffer {
  const { columns, firstTerms, longBlocks, chunks, sites, languages } = segment;
  const blobs = new Numbering<string>();
  const directory: Directory = {
    firstTerms,
    longBlocks,
    positions,
    sites,
    languages,
    chunks: chunks.map(({ blob, offset, length }) => [blobs.numberOf(blob), offset, length]),
    blobs: blobs.values,
  };
  return pack(Buffer.concat([new Uint8Array(columns.key.buffer), encode(directory)]));
}

export async function loadHead(platform: Platform, info: SegmentInfo): Promise<SegmentHead> {
  const head = unpack(await requireBlob(platform.blobs, info.blob, info.head));
  const columnBytes = info.documents * (info.format ? BYTES_PER_DOCUMENT : FORMAT_1_BYTES_PER_DOCUMENT);
  const columns = newColumns(info.documents);
  new Uint8Array(columns.key.buffer).set(head.subarray(0, columnBytes));
  const { chunks, languages = [""], longBlocks = [], ...directory } = decode<Directory>(head.subarray(columnBytes));
  return { ...directory, columns, languages, longBlocks, chunks: Uint32Array.from(chunks.flat()) };
}

export async function loadStaticRanks({ blobs }: Platform, blob: string): Promise<Uint8Array> {
  return new Uint8Array(unpack(await requireBlob(blobs, blob)));
}

/** Undefined too if they were replaced since the manifest was read, as old ones are deleted at once. */
export async function loadVectors(
  { blobs }: Platform,
  { vectors, documents }: SegmentInfo,
): Promise<Vectors | undefined> {
  const bytes = vectors && (await blobs.get(vectors.blob));
  return bytes && unpackVectors(bytes, vectors.model, documents);
}

type Rows = Pick<SegmentData, "columns" | "languages">;

export function rowsLackingVectors({ columns, languages }: Rows, vectors: Vectors | undefined): number[] {
  const isWanted = (row: number): boolean =>
    columns.staticRank[row] !== DELETED && isEmbeddable(languages[columns.language[row]!]!);
  return [...columns.key.keys()].filter((row) => isWanted(row) && !(vectors && hasVector(vectors, row)));
}

export const outdatedRows = ({ staticRank, flags }: Columns): number[] =>
  [...flags.keys()].filter((row) => staticRank[row] !== DELETED && !(flags[row]! & Flag.current));

export async function saveVectors(
  { blobs }: Platform,
  topicId: string,
  rows: Rows,
  vectors: Vectors | undefined,
): Promise<Pick<SegmentInfo, "vectors" | "awaitsVectors">> {
  const awaitsVectors = rowsLackingVectors(rows, vectors).length > 0;
  if (!vectors) return { awaitsVectors };
  const blob = vectorsBlob(topicId, newId());
  await blobs.put(blob, packVectors(vectors));
  return { vectors: { blob, model: vectors.model }, awaitsVectors };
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
  const vectors = await saveVectors(platform, topicId, segment, segment.vectors);
  const awaitsReading = outdatedRows(segment.columns).length > 0;
  return {
    format: 2,
    blob: packer.key,
    head,
    vocabulary,
    ...vectors,
    awaitsReading,
    documents,
    live: documents,
    bytes,
  };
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
  const vectors = await loadVectors(platform, info);
  return { ...head, chunks: chunksOf(head), blocks, positions, vectors, vocabulary: partOf(bytes, info.vocabulary) };
}

/** Deletes any blob of an index, and its blocks if it is a segment's. */
export async function deleteIndexBlob({ table, blobs }: Platform, blob: string): Promise<void> {
  if (blob.includes("/segment-")) await deleteRange(table, blockPartition(blob));
  await blobs.delete([blob]);
}
