import { hashText } from "../text/hash.ts";
import { normalised, unpackVector } from "../text/vector.ts";
import type { TermVector } from "./term-vector.ts";

/** A vector of length 1, by the dimensions that it uses, in rising order. */
export interface Vector {
  slots: ArrayLike<number>;
  values: Float32Array;
}

/** Terms share this many dimensions, by hash. */
const SLOTS = 1 << 16;
const EVERY_SLOT = Uint16Array.from({ length: 4096 }, (_, slot) => slot);

export const denseVector = (values: Float32Array): Vector => ({ slots: EVERY_SLOT, values });

export function sparseVector(terms: TermVector): Vector {
  const entries = [...new Map(terms.map(([term, weight]) => [hashText(term) % SLOTS, weight]))].sort(
    ([a], [b]) => a - b,
  );
  return { slots: entries.map(([slot]) => slot), values: normalised(entries.map(([, weight]) => weight)) };
}

export const meaningIn = (packed: string): Vector => denseVector(unpackVector(packed));

export function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < a.values.length && j < b.values.length; ) {
    if (a.slots[i]! < b.slots[j]!) i++;
    else if (a.slots[i]! > b.slots[j]!) j++;
    else sum += a.values[i++]! * b.values[j++]!;
  }
  return sum;
}

/** The ways in which two pages can be alike. */
export type Space = "words" | "meaning";

/** A page as the classifier sees it. Without the sentence model, or in another language, it has no meaning. */
export interface Point extends Partial<Record<Space, Vector>> {
  /** The same for pages with the same words. */
  key: string;
  words: Vector;
  /** Its similarity by the terms alone. */
  evidence: number;
}

/** Some pages, each with a weight, in one space. */
export class Cluster {
  readonly weight: number = 0;
  readonly #space: Space;
  readonly #members: [Point, number][];
  readonly #weights = new Map<string, number>();
  readonly #sums = new Float32Array(SLOTS);

  constructor(space: Space, members: [page: Point, weight: number][]) {
    this.#space = space;
    this.#members = members;
    for (const [page, weight] of members) {
      const { slots, values } = page[space]!;
      for (let at = 0; at < values.length; at++) this.#sums[slots[at]!]! += weight * values[at]!;
      this.#weights.set(page.key, (this.#weights.get(page.key) ?? 0) + weight);
      this.weight += weight;
    }
  }

  /** A page's mean cosine with the members. It is left out if it is one, so that it cannot vouch for itself. */
  closenessOf(page: Point): number {
    const { slots, values } = page[this.#space]!;
    const own = this.#weights.get(page.key) ?? 0;
    let sum = -own;
    for (let at = 0; at < values.length; at++) sum += this.#sums[slots[at]!]! * values[at]!;
    return this.weight - own > 0.001 ? sum / (this.weight - own) : 0;
  }

  /** The mean cosine between its members and another's. With itself, that is its cohesion. */
  closenessTo(other: Cluster): number {
    return (
      this.#members.reduce((sum, [page, weight]) => sum + weight * other.closenessOf(page), 0) / (this.weight || 1)
    );
  }
}
