import type { PageFeatures } from "./page-features.ts";
import { SLOTS } from "./slots.ts";

export type WordVector = Pick<PageFeatures, "words" | "weights">;

const lengthOf = ({ weights }: WordVector): number =>
  Math.sqrt(weights.reduce((sum, each) => sum + each * each, 0)) || 1;

export interface CentroidState {
  sums: Float32Array;
  squares: number;
  scale: number;
}

/** A running sum of unit vectors. Adding to it and reading from it cost the same however many it holds. */
export class Centroid {
  readonly state: CentroidState;
  readonly #damping: number;

  /** `damping` is added to its length, so that it says little until it holds several pages. */
  constructor(damping = 0, state: CentroidState = { sums: new Float32Array(SLOTS), squares: 0, scale: 0 }) {
    this.state = state;
    this.#damping = damping;
  }

  get squaredLength(): number {
    return this.state.squares;
  }

  add(vector: WordVector, share: number): void {
    const scale = share / lengthOf(vector);
    vector.words.forEach((slot, at) => {
      const before = this.state.sums[slot]!;
      this.state.sums[slot] = before + scale * vector.weights[at]!;
      this.state.squares += this.state.sums[slot] ** 2 - before ** 2;
    });
    this.state.scale = 1 / (Math.sqrt(this.state.squares) + this.#damping || 1);
  }

  cosine(vector: WordVector): number {
    const dot = vector.words.reduce((sum, slot, at) => sum + this.state.sums[slot]! * vector.weights[at]!, 0);
    return (dot * this.state.scale) / lengthOf(vector);
  }

  /** Its total weight on these words. */
  weightOn(words: number[]): number {
    let sum = 0;
    for (const slot of words) sum += this.state.sums[slot]!;
    return sum * this.state.scale;
  }
}
