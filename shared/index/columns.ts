import type { Numbering } from "./numbering.ts";

/** What ranking and filtering need of each document, as one typed array a field. */
export interface Columns {
  /** The hash of the document's id. */
  key: Float64Array;
  /** In epoch milliseconds. */
  storedAt: Float64Array;
  /** Of the title and the main text, in words. */
  length: Uint32Array;
  /** In days since 1970, or `UNDATED`. */
  published: Int32Array;
  /** Four numbers a document. */
  fingerprint: Int32Array;
  /** Which chunk of stored documents holds it, and where in that chunk. */
  chunk: Uint32Array;
  slot: Uint16Array;
  /** Its place among the segment's sites. */
  site: Uint16Array;
  titleLength: Uint16Array;
  type: Uint8Array;
  /** 0 for a deleted document, else its topic relevance from 1 to 255. The manifest may name a newer one. */
  staticRank: Uint8Array;
  /** Its place among the segment's languages. */
  language: Uint8Array;
  /** Any of `Flag`. */
  flags: Uint8Array;
}

/** A document that is not `current` was stored by format 1, and is yet to be read again. */
export const Flag = { current: 1, structured: 2, linking: 4 } as const;

export const UNDATED = -(2 ** 31);
export const DELETED = 0;
export const staticRankOf = (relevance: number): number => 1 + Math.round(Math.min(Math.max(relevance, 0), 1) * 254);
export const relevanceOf = (staticRank: number): number => (staticRank - 1) / 254;

/** The column has room for 255 languages. Any more count as unknown. */
export function languageNumber(languages: Numbering<string>, language: string): number {
  const number = languages.numberOf(language);
  return number > 0xff ? 0 : number;
}

/** Widest first, so that every column is aligned. */
const LAYOUT = [
  ["key", Float64Array, 1],
  ["storedAt", Float64Array, 1],
  ["length", Uint32Array, 1],
  ["published", Int32Array, 1],
  ["fingerprint", Int32Array, 4],
  ["chunk", Uint32Array, 1],
  ["slot", Uint16Array, 1],
  ["site", Uint16Array, 1],
  ["titleLength", Uint16Array, 1],
  ["type", Uint8Array, 1],
  ["staticRank", Uint8Array, 1],
  ["language", Uint8Array, 1],
  ["flags", Uint8Array, 1],
] as const;

export const BYTES_PER_DOCUMENT = LAYOUT.reduce((sum, [, Type, width]) => sum + Type.BYTES_PER_ELEMENT * width, 0);
/** Its columns end with the static rank, and the later ones are read as zeros. */
export const FORMAT_1_BYTES_PER_DOCUMENT = 52;

export function columnsOver(buffer: ArrayBuffer): Columns {
  const size = buffer.byteLength / BYTES_PER_DOCUMENT;
  let offset = 0;
  const views = LAYOUT.map(([name, Type, width]) => {
    const view = new Type(buffer, offset, size * width);
    offset += view.byteLength;
    return [name, view];
  });
  return Object.fromEntries(views);
}

export const newColumns = (size: number): Columns => columnsOver(new ArrayBuffer(size * BYTES_PER_DOCUMENT));

export function copyRow(from: Columns, fromRow: number, to: Columns, toRow: number): void {
  for (const [name, , width] of LAYOUT) {
    for (let part = 0; part < width; part++) to[name][toRow * width + part] = from[name][fromRow * width + part]!;
  }
}
