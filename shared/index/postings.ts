import { ByteReader, type ByteWriter } from "./bytes.ts";
import { rowOf, segmentOf } from "./document-number.ts";

/** The documents of one segment that hold a term, by rising row. That is falling topic relevance. */
export interface Postings {
  size: number;
  rows: Uint16Array;
  counts: Uint8Array | Uint16Array;
  /** Where in the page the term stands; see `fieldsOf`. */
  fields: Uint8Array;
  /** In a long list, for each 32 rows: a bit for each that is in it, then how many came before. */
  bitmap: Int32Array | undefined;
}

/** A posting takes at most five bytes, so that the longest list of the largest segment fits one table item. */
export const MAX_SEGMENT_DOCUMENTS = 0xffff;
export const MAX_COUNT = 0x3fff;

/** The term is only in the page's menus, banners and footers. */
export const ONLY_ASIDE = 64;
export const fieldsOf = (inTitle: number, inHeadings: number): number =>
  Math.min(inTitle, 7) | (Math.min(inHeadings, 7) << 3);
export const titleCount = (fields: number): number => fields & 7;
export const headingCount = (fields: number): number => (fields >> 3) & 7;

export function emptyPostings(room = MAX_SEGMENT_DOCUMENTS): Postings {
  const [rows, counts, fields] = [new Uint16Array(room), new Uint16Array(room), new Uint8Array(room)];
  return { size: 0, rows, counts, fields, bitmap: undefined };
}

export const NO_POSTINGS = emptyPostings(0);

export function addPosting(postings: Postings, row: number, count: number, fields: number): void {
  const at = postings.size++;
  postings.rows[at] = row;
  postings.counts[at] = count;
  postings.fields[at] = fields;
}

export function writePosting(out: ByteWriter, gap: number, count: number, fields: number): void {
  out.varint((gap << 2) | (count > 1 ? 1 : 0) | (fields ? 2 : 0));
  if (count > 1) out.varint(count);
  if (fields) out.varint(fields);
}

/** Fills `postings` with a stored list. */
export function readPostings(bytes: Uint8Array, postings: Postings): void {
  const reader = new ByteReader(bytes);
  postings.size = 0;
  for (let row = 0; reader.at < bytes.length; ) {
    const head = reader.varint();
    row += head >> 2;
    addPosting(postings, row, head & 1 ? reader.varint() : 1, head & 2 ? reader.varint() : 0);
  }
}

export const bitmapLength = (segmentSize: number): number => 2 * Math.ceil(segmentSize / 32);

export function fillBitmap(bitmap: Int32Array, { rows, size }: Postings): void {
  for (let at = size - 1; at >= 0; at--) {
    const row = rows[at]!;
    bitmap[2 * (row >>> 5)]! |= 1 << (row & 31);
    bitmap[2 * (row >>> 5) + 1] = at;
  }
}

/** V8 keeps arrays of up to this many postings on its heap, where they cost far less to make than a buffer does. */
export const MOST_ON_HEAP = 32;

/**
 * Copies a list out of the scratch space in which it was made. A longer one takes a single buffer, since a cache holds
 * lists by the hundred thousand and each buffer costs the collector time.
 */
export function packed(scratch: Postings): Postings {
  const { size } = scratch;
  if (size === 0) return NO_POSTINGS;
  let allCounts = 0;
  for (let at = 0; at < size; at++) allCounts |= scratch.counts[at]!;
  const Counts = allCounts > 0xff ? Uint16Array : Uint8Array;
  const buffer = size > MOST_ON_HEAP && new ArrayBuffer((3 + Counts.BYTES_PER_ELEMENT) * size);
  const rows = buffer ? new Uint16Array(buffer, 0, size) : new Uint16Array(size);
  const counts = buffer ? new Counts(buffer, 2 * size, size) : new Counts(size);
  const fields = buffer ? new Uint8Array(buffer, buffer.byteLength - size) : new Uint8Array(size);
  for (let at = 0; at < size; at++) {
    rows[at] = scratch.rows[at]!;
    counts[at] = scratch.counts[at]!;
    fields[at] = scratch.fields[at]!;
  }
  return { size, rows, counts, fields, bitmap: undefined };
}

/** What V8 takes for a typed array, beside its contents. */
export const ARRAY_BYTES = 200;

export const bytesOfPostings = ({ size, counts, bitmap }: Postings): number =>
  size && 3 * ARRAY_BYTES + 3 * size + counts.byteLength + (bitmap?.byteLength ?? 0);

export function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * The row's place in the list or, if it is absent, a negative number. Either may be passed back as `last` in the
 * search for a later row, which then goes on from there.
 */
export function placeIn({ rows, size, bitmap }: Postings, row: number, last = 0): number {
  if (bitmap) {
    const upTo = bitmap[2 * (row >>> 5)]! << (31 - (row & 31));
    return upTo < 0 ? bitmap[2 * (row >>> 5) + 1]! + countBits(upTo) - 1 : -1;
  }
  let low = last < 0 ? ~last : last;
  let step = 1;
  for (; low + step <= size && rows[low + step - 1]! < row; step *= 2) low += step;
  for (step >>= 1; step > 0; step >>= 1) if (low + step <= size && rows[low + step - 1]! < row) low += step;
  return low < size && rows[low] === row ? low : ~low;
}

const EVERY_ROW = new Int32Array((MAX_SEGMENT_DOCUMENTS + 1) / 16).fill(-1);

/** For `mayHold`. A short list has no bitmap, and so rules out no row. */
export const filterOf = (postings: Postings | undefined): Int32Array => postings?.bitmap ?? EVERY_ROW;

/** 0 if the row is not in the list, and else 1. */
export const mayHold = (filter: Int32Array, row: number): number => (filter[2 * (row >>> 5)]! >>> row) & 1;

// A term's list in a whole index is an array of postings, with an item for each segment.

export const holds = (list: Postings[], document: number): boolean =>
  placeIn(list[segmentOf(document)]!, rowOf(document)) >= 0;

export function sizeOf(list: Postings[]): number {
  let size = 0;
  for (const postings of list) size += postings.size;
  return size;
}
