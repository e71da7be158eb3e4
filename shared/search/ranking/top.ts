import type { Snapshot } from "../../index/snapshot.ts";
import type { Explanation } from "../results.ts";

export interface Match {
  document: number;
  score: number;
  /** The parts of the score that only the leading matches are given. */
  nearness: number;
  feedback: number;
  citations: number;
  passage?: BestPassage;
  /** It `isAssumed` from the page's words if it has no vector. */
  meaning?: { points: number; isAssumed: boolean };
  preferences?: Explanation;
}

export interface BestPassage {
  /** From 1. 0 is the page's start. */
  number: number;
  /** Whether the query is its name. */
  isNamed: boolean;
  points: number;
}

export const matchOf = (document: number, score: number): Match => ({
  document,
  score,
  nearness: 0,
  feedback: 0,
  citations: 0,
  passage: undefined,
  meaning: undefined,
  preferences: undefined,
});

/** Ties go by the hash of the id, which is the same wherever the page is stored. */
export const bestFirst =
  (index: Snapshot) =>
  (a: Match, b: Match): number =>
    b.score - a.score || index.keyOf(a.document) - index.keyOf(b.document);

/** The best documents offered so far, in a heap with the worst on top. */
export class Top {
  /** What scores less cannot get in. It errs low, so that the rounding of a bound never loses a tie. */
  floor = -Infinity;
  readonly #index: Snapshot;
  readonly #room: number;
  readonly #documents: number[] = [];
  readonly #scores: number[] = [];

  constructor(index: Snapshot, room: number) {
    this.#index = index;
    this.#room = room;
  }

  offer(document: number, score: number): void {
    const documents = this.#documents;
    const scores = this.#scores;
    let at = scores.length;
    if (at < this.#room) {
      for (let parent = (at - 1) >> 1; at > 0 && !this.#beats(document, score, parent); parent = (at - 1) >> 1) {
        documents[at] = documents[parent]!;
        scores[at] = scores[parent]!;
        at = parent;
      }
    } else if (this.#beats(document, score, 0)) {
      at = 0;
      for (let child = 1; child < scores.length; child = 2 * at + 1) {
        if (child + 1 < scores.length && this.#beats(documents[child]!, scores[child]!, child + 1)) child++;
        if (!this.#beats(document, score, child)) break;
        documents[at] = documents[child]!;
        scores[at] = scores[child]!;
        at = child;
      }
    } else return;
    documents[at] = document;
    scores[at] = score;
    if (scores.length === this.#room) this.floor = scores[0]! - 1e-9;
  }

  matches(): Match[] {
    return this.#documents.map((document, at) => matchOf(document, this.#scores[at]!)).sort(bestFirst(this.#index));
  }

  #beats(document: number, score: number, at: number): boolean {
    const other = this.#scores[at]!;
    return score === other ? this.#index.keyOf(document) < this.#index.keyOf(this.#documents[at]!) : score > other;
  }
}
