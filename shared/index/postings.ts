import { ByteReader, type ByteWriter } from "./bytes.ts";

/** The documents that hold a term, in rising order. Within a segment that is falling topic relevance. */
export interface Postings {
  size: number;
  documents: Uint32Array;
  counts: Uint16Array;
  /** Where in the page the term stands; see `fieldsOf`. */
  fields: Uint8Array;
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

export function emptyPostings(room: number): Postings {
  // One allocation: making a typed array costs more than filling a short one.
  const buffer = new ArrayBuffer(room * 7);
  return {
    size: 0,
    documents: new Uint32Array(buffer, 0, room),
    counts: new Uint16Array(buffer, room * 4, room),
    fields: new Uint8Array(buffer, room * 6, room),
  };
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

/** The first place from `from` on whose document is `wanted` or later; `size` if there is none. */
export function seek(documents: Uint32Array, size: number, from: number, wanted: number): number {
  let low = from;
  let step = 1;
  for (; low + step <= size && documents[low + step - 1]! < wanted; step *= 2) low += step;
  for (step >>= 1; step > 0; step >>= 1) if (low + step <= size && documents[low + step - 1]! < wanted) low += step;
  return low;
}
