import { normalised } from "../text/vector.ts";
import { packNumbers, unpack } from "./packing.ts";
import { countBits } from "./postings.ts";

/** A value is large above this many times the root of the mean square. So few are that their bits pack to 0.7 each. */
const LARGE = 1.3;
/** The mean of the large values of a normal distribution, against that of the small ones. */
const LARGE_VALUE = 3;

/** A segment's sentence vectors, at two bits a dimension: its sign, and whether it is large. A missing one is all zeros. */
export interface Vectors {
  model: string;
  /** How many integers a row takes in `signs` and in `large`. */
  width: number;
  signs: Int32Array;
  large: Int32Array;
}

/** The model knows only English. To it, all texts in another language look alike. */
export const isEmbeddable = (language: string): boolean => language === "" || language === "en";

export const widthOf = (vector: Float32Array): number => Math.ceil(vector.length / 32);

export function emptyVectors(model: string, width: number, rows: number): Vectors {
  return { model, width, signs: new Int32Array(rows * width), large: new Int32Array(rows * width) };
}

/** Into a row that has none. `vector` has length 1. */
export function setVector({ width, signs, large }: Vectors, row: number, vector: Float32Array): void {
  const least = LARGE / Math.sqrt(vector.length);
  for (let at = 0; at < vector.length; at++) {
    if (vector[at]! > 0) signs[row * width + (at >> 5)]! |= 1 << at;
    if (Math.abs(vector[at]!) > least) large[row * width + (at >> 5)]! |= 1 << at;
  }
}

export function hasVector({ width, signs }: Vectors, row: number): boolean {
  for (let at = row * width; at < (row + 1) * width; at++) if (signs[at] !== 0) return true;
  return false;
}

export function copyVector(from: Vectors, fromRow: number, to: Vectors, toRow: number): void {
  for (let part = 0; part < to.width; part++) {
    to.signs[toRow * to.width + part] = from.signs[fromRow * to.width + part]!;
    to.large[toRow * to.width + part] = from.large[fromRow * to.width + part]!;
  }
}

/** The value of a dimension, by its two bits. */
const VALUES = Float32Array.of(-1, 1, -LARGE_VALUE, LARGE_VALUE);

const valueAt = (signs: number, large: number, bit: number): number =>
  VALUES[((signs >>> bit) & 1) | (((large >>> bit) & 1) << 1)]!;

/** Of length 1. Its dot product with the vector that was stored is about 0.93. */
export function vectorAt({ width, signs, large }: Vectors, row: number): Float32Array {
  const vector = new Float32Array(width * 32);
  for (let at = 0; at < vector.length; at++) {
    vector[at] = valueAt(signs[row * width + (at >> 5)]!, large[row * width + (at >> 5)]!, at);
  }
  return normalised(vector);
}

/** The dot product of `vectorAt` with another. */
export function likenessAt({ width, signs, large }: Vectors, row: number, other: Float32Array): number {
  let [product, squares] = [0, 0];
  for (let part = 0; part < width; part++) {
    const signBits = signs[row * width + part]!;
    const largeBits = large[row * width + part]!;
    squares += 32 + (LARGE_VALUE ** 2 - 1) * countBits(largeBits);
    for (let at = part * 32, end = Math.min(at + 32, other.length); at < end; at++) {
      product += other[at]! * valueAt(signBits, largeBits, at);
    }
  }
  return product / Math.sqrt(squares);
}

export const packVectors = ({ signs, large }: Vectors): Buffer =>
  packNumbers(Buffer.concat([new Uint8Array(signs.buffer), new Uint8Array(large.buffer)]));

export function unpackVectors(bytes: Uint8Array, model: string, rows: number): Vectors {
  const both = new Int32Array(new Uint8Array(unpack(bytes)).buffer);
  const half = both.length / 2;
  return { model, width: half / rows, signs: both.slice(0, half), large: both.slice(half) };
}
