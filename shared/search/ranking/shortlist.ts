import { type Plan, passes, scoreOf } from "./plan.ts";
import { BOUND_UNIT } from "./scores.ts";
import { type Match, Top } from "./top.ts";

/** Pages that tie cannot be told apart by their bounds, so they are scored once there are this many. */
const MOST_WAITING = 4096;

/** Puts a value in the place of the least of a heap. */
function replaceLeast(heap: number[], value: number): void {
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1]! < heap[child]!) child++;
    if (heap[child]! >= value) break;
    heap[at] = heap[child]!;
    at = child;
  }
  heap[at] = value;
}

/** Finds the best pages from bounds on their scores. Most are overtaken by later ones, and are never scored exactly. */
export class Shortlist {
  /** A page whose bound is lower cannot get in. */
  floor = 0;
  readonly #plan: Plan;
  readonly #top: Top;
  /** How far below its bound a score can be. */
  readonly #slack: number;
  /** What the best pages score at the least. */
  readonly #leastScores: number[];
  /** Each page that waits to be scored, then its bound. */
  #waiting: number[] = [];

  constructor(plan: Plan, count: number) {
    this.#plan = plan;
    this.#top = new Top(plan.index, count);
    this.#slack = plan.scorers.reduce((sum, { weight }) => sum + weight * BOUND_UNIT, 1e-9);
    this.#leastScores = [];
    for (let at = 0; at < count; at++) this.#leastScores.push(-this.#slack);
  }

  /** Each page may be offered once. */
  offer(document: number, bound: number): void {
    if (!passes(this.#plan.tests, document)) return;
    this.#raiseFloor(bound);
    if (this.#waiting.push(document, bound) === 2 * MOST_WAITING) this.#score();
  }

  /** In order. */
  matches(): Match[] {
    this.#score();
    return this.#top.matches();
  }

  #raiseFloor(bound: number): void {
    const least = this.#leastScores;
    if (bound - this.#slack <= least[0]!) return;
    replaceLeast(least, bound - this.#slack);
    this.floor = Math.max(this.floor, least[0]!);
  }

  #score(): void {
    const waiting = this.#waiting;
    for (let at = 0; at < waiting.length; at += 2) {
      const document = waiting[at]! | 0;
      if (waiting[at + 1]! >= this.floor) this.#top.offer(document, scoreOf(this.#plan, document));
    }
    this.#waiting = [];
    this.floor = Math.max(this.floor, this.#top.floor);
  }
}
