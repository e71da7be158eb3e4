import { ByteReader, type ByteWriter } from "./bytes.ts";

/** The documents that hold a term, in rising order. Within a segment that is falling topic relevance. */
export interface Postings {
  size: number;
  documents: Uint32Array;
  counts: Uint16Array;
  /** Where in the page the term stands; see `fieldsOf`. */
  fields: Uint8Array;
  /** In a long list, for each 32 documents: a bit for each that is in it, then how many came before. */
  bitmap: Int32Array | undefined;
}

/** A posting takes at most five bytes, so that the longest list of the largest segment fits one table item. */
export const MAX_SEGMENT_DOCUMENTS = 0xffff;
export const MAX_COUNT = 0x3fff;

/** The term is only in the page's menus, banners and footers. */
export const ONLY_ASIDE = 64;
/** Other pages link to it by the term. This is worked out for a query, and never stored. */
export const LINKED = 128;
export const fieldsOf = (inTitle: number, inHeadings: number): number =>
  Math.min(inTitle, 7) | (Math.min(inHeadings, 7) << 3);
export const titleCount = (fields: number): number => fields & 7;
export const headingCount = (fields: number): number => (fields >> 3) & 7;

export function emptyPostings(room: number): Postings {
  const [documents, counts, fields] = [new Uint32Array(room), new Uint16Array(room), new Uint8Array(room)];
  return { size: 0, documents, counts, fields, bitmap: undefined };
}

export function addPosting(postings: Postings, document: number, count: number, fields: number): void {
  const at = postings.size++;
  postings.documents[at] = document;
  postings.counts[at] = count;
  postings.fields[at] = fields;
}

export function writePosting(out: ByteWriter, gap: number, count: number, fields: number): void {
  out.varint((gap << 2) | (count > 1 ? 1 : 0) | (fields ? 2 : 0));
  if (count > 1) out.varint(count);
  if (fields) out.varint(fields);
}

/** Adds a stored list to `postings`, numbering its documents from `first`. */
export function readPostings(bytes: Uint8Array, postings: Postings, first = 0): void {
  const reader = new ByteReader(bytes);
  for (let document = first; reader.at < bytes.length; ) {
    const head = reader.varint();
    document += head >> 2;
    addPosting(postings, document, head & 1 ? reader.varint() : 1, head & 2 ? reader.varint() : 0);
  }
}

/** How many of the documents are numbered below `limit`. */
export function countBelow(postings: Postings, limit: number): number {
  const place = placeIn({ ...postings, bitmap: undefined }, limit);
  return place < 0 ? ~place : place;
}

/** Adds the first `count` of another list to an empty one. */
export function copyPostings(from: Postings, count: number, to: Postings): void {
  to.documents.set(from.documents.subarray(0, count));
  to.counts.set(from.counts.subarray(0, count));
  to.fields.set(from.fields.subarray(0, count));
  to.size = count;
}

/** A list that holds one in this many of the documents gets a bitmap. */
const SPARSEST_MAPPED = 128;

/** `range` is above the number of any document that will be looked for. */
export function addBitmap(postings: Postings, range: number): void {
  if (postings.size * SPARSEST_MAPPED < range) return;
  const bitmap = new Int32Array(range / 16);
  const { documents, size } = postings;
  for (let at = size - 1; at >= 0; at--) {
    const document = documents[at]!;
    bitmap[2 * (document >>> 5)]! |= 1 << (document & 31);
    bitmap[2 * (document >>> 5) + 1] = at;
  }
  postings.bitmap = bitmap;
}

export function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * The document's place in the list or, if it is absent, a negative number. Either may be passed back as `last` in
 * the search for a later document, which then goes on from there.
 */
export function placeIn({ documents, size, bitmap }: Postings, document: number, last = 0): number {
  if (bitmap) {
    const upTo = bitmap[2 * (document >>> 5)]! << (31 - (document & 31));
    return upTo < 0 ? bitmap[2 * (document >>> 5) + 1]! + countBits(upTo) - 1 : -1;
  }
  let low = last < 0 ? ~last : last;
  let step = 1;
  for (; low + step <= size && documents[low + step - 1]! < document; step *= 2) low += step;
  for (step >>= 1; step > 0; step >>= 1) if (low + step <= size && documents[low + step - 1]! < document) low += step;
  return low < size && documents[low] === document ? low : ~low;
}
