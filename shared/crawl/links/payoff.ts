import { SLOTS } from "./slots.ts";

/** Learns how much better or worse than the rest the pages with each feature have turned out. */
export class Payoff {
  /** For each slot, its pages and the sum of their worth. */
  readonly #tally = new Float32Array(2 * SLOTS);
  readonly #caution: number;
  #pages = 1;
  #worth = 0.5;

  /** Each feature starts as if `caution` pages with it had been average. */
  constructor(caution: number) {
    this.#caution = caution;
  }

  record(features: number[], worth: number): void {
    this.#pages++;
    this.#worth += worth;
    for (const slot of features) {
      this.#tally[2 * slot]!++;
      this.#tally[2 * slot + 1]! += worth;
    }
  }

  /** The best feature's gain and the worst one's loss, together. Features overlap too much for all to be added up. */
  of(features: number[]): number {
    const mean = this.#worth / this.#pages;
    let best = 0;
    let worst = 0;
    for (const slot of features) {
      const pages = this.#tally[2 * slot]!;
      const gain = (this.#tally[2 * slot + 1]! - mean * pages) / (pages + this.#caution);
      if (gain > best) best = gain;
      else if (gain < worst) worst = gain;
    }
    return best + worst;
  }
}
