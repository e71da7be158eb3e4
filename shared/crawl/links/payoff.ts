import { SLOTS } from "./slots.ts";

export interface PayoffState {
  /** For each slot, its pages and the sum of their worth. */
  tally: Float32Array;
  pages: number;
  worth: number;
}

/** Learns how much better or worse than the rest the pages with each feature have turned out. */
export class Payoff {
  readonly state: PayoffState;
  readonly #caution: number;

  /** Each feature starts as if `caution` pages with it had been average. */
  constructor(caution: number, state: PayoffState = { tally: new Float32Array(2 * SLOTS), pages: 1, worth: 0.5 }) {
    this.#caution = caution;
    this.state = state;
  }

  record(features: number[], worth: number): void {
    const { tally } = this.state;
    this.state.pages++;
    this.state.worth += worth;
    for (const slot of features) {
      tally[2 * slot]!++;
      tally[2 * slot + 1]! += worth;
    }
  }

  /** The best feature's gain and the worst one's loss, together. Features overlap too much for all to be added up. */
  of(features: number[]): number {
    const { tally } = this.state;
    const mean = this.state.worth / this.state.pages;
    let best = 0;
    let worst = 0;
    for (const slot of features) {
      const pages = tally[2 * slot]!;
      const gain = (tally[2 * slot + 1]! - mean * pages) / (pages + this.#caution);
      if (gain > best) best = gain;
      else if (gain < worst) worst = gain;
    }
    return best + worst;
  }
}
