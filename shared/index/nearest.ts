import { ROW_BITS, rowOf } from "./document-number.ts";
import { countBits } from "./postings.ts";
import { emptyVectors, hasVector, likenessAt, setVector, type Vectors, widthOf } from "./vectors.ts";

export interface Neighbour {
  document: number;
  /** The cosine, up to 1. */
  likeness: number;
}

/** A first pass compares the signs in this many integers, and keeps a twentieth of a large index. */
const FIRST_PARTS = 4;
const FIRST_KEPT = { least: 5000, share: 0.05 };
/** A second compares all signs, and keeps this many for each neighbour that is wanted. */
const SECOND_KEPT = 4;

/** Scratch space. Nothing waits while it is in use. */
let distances = new Uint16Array(0);

/** At least `count` documents at the least distances. Ties are all kept, so their order does not matter. */
function closest(documents: Uint32Array, count: number, furthest: number): Uint32Array {
  const measured = distances;
  const tally = new Uint32Array(furthest + 1);
  for (let at = 0; at < documents.length; at++) tally[measured[at]!]!++;
  let [limit, size] = [0, tally[0]!];
  while (size < count) size += tally[++limit]!;
  // The spare place takes the writes that a branch would have to guess at.
  const kept = new Uint32Array(size + 1);
  for (let at = 0, end = 0; at < documents.length; at++) {
    kept[end] = documents[at]!;
    end += (measured[at]! - limit - 1) >>> 31;
  }
  return kept.subarray(0, size);
}

function byFirstSigns(signs: Int32Array[], query: Vectors, documents: Uint32Array, count: number): Uint32Array {
  const { width } = query;
  const [a = 0, b = 0, c = 0, d = 0] = query.signs;
  const measured = distances;
  for (let at = 0; at < documents.length; at++) {
    const bits = signs[documents[at]! >>> ROW_BITS]!;
    const start = rowOf(documents[at]!) * width;
    const x = bits[start]! ^ a;
    const y = bits[start + 1]! ^ b;
    const z = bits[start + 2]! ^ c;
    // Three integers are added bit by bit, which saves a count.
    measured[at] = countBits(x ^ y ^ z) + 2 * countBits((x & y) | (z & (x ^ y))) + countBits(bits[start + 3]! ^ d);
  }
  return closest(documents, count, FIRST_PARTS * 32);
}

/** A sign counts three times where the query's value is large. */
function byAllSigns(signs: Int32Array[], query: Vectors, documents: Uint32Array, count: number): Uint32Array {
  const { width, signs: wanted, large } = query;
  const measured = distances;
  for (let at = 0; at < documents.length; at++) {
    const bits = signs[documents[at]! >>> ROW_BITS]!;
    const start = rowOf(documents[at]!) * width;
    let distance = 0;
    for (let part = 0; part < width; part++) {
      const differing = bits[start + part]! ^ wanted[part]!;
      distance += countBits(differing) + 2 * countBits(differing & large[part]!);
    }
    measured[at] = distance;
  }
  return closest(documents, count, 3 * 32 * width);
}

/** The vectors of an index by one model. */
export class VectorSpace {
  /** The live ones that have a vector. */
  readonly documents: Uint32Array;
  readonly #segments: (Vectors | undefined)[];

  constructor(segments: (Vectors | undefined)[], live: Uint32Array) {
    this.#segments = segments;
    this.documents = live.filter((document) => this.has(document));
  }

  has(document: number): boolean {
    const vectors = this.#segments[document >>> ROW_BITS];
    return vectors !== undefined && hasVector(vectors, rowOf(document));
  }

  /** For a document that has a vector. */
  likeness(vector: Float32Array, document: number): number {
    return likenessAt(this.#segments[document >>> ROW_BITS]!, rowOf(document), vector);
  }

  /** The `count` most alike of some of its documents, or a few more, in no order. In a large index it may miss some. */
  nearest(vector: Float32Array, count: number, among: Uint32Array): Neighbour[] {
    const query = emptyVectors("", widthOf(vector), 1);
    setVector(query, 0, vector);
    const signs = this.#segments.map((vectors) => vectors?.signs ?? new Int32Array(0));
    if (distances.length < among.length) distances = new Uint16Array(2 * among.length);
    const [first, second] = [Math.max(FIRST_KEPT.least, among.length * FIRST_KEPT.share), count * SECOND_KEPT];
    let kept = among;
    if (kept.length > first && query.width >= FIRST_PARTS) kept = byFirstSigns(signs, query, kept, first);
    if (kept.length > second) kept = byAllSigns(signs, query, kept, second);
    return Array.from(kept, (document) => ({ document, likeness: this.likeness(vector, document) }));
  }
}
