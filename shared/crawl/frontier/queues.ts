import { WORKING_SET } from "../lane/working-set.ts";
import type { Chunk } from "../spill/chunk.ts";
import type { Spill } from "../spill/spill.ts";
import { type Frontier, isBetter, type Rank, type Waiting } from "./frontier.ts";

/** Their reads overlap, which matters on S3. */
const CHUNKS_AT_ONCE = 8;
const MIXED = "";

interface Queue {
  /** The best is last. */
  chunks: Chunk[];
  /** The link that was last taken, of this host or, for the mixed queue, of any. */
  taken?: Rank;
}

/** The chunks that a run wants, in a queue for each large host and one for all the rest, and when to recall them. */
export class Queues {
  readonly #spill: Spill;
  readonly #frontier: Frontier;
  readonly #queues = new Map<string, Queue>();
  /** How many more records have been recalled than taken. */
  #surplus = 0;

  constructor(spill: Spill, frontier: Frontier, isWanted: (chunk: Chunk) => boolean) {
    this.#spill = spill;
    this.#frontier = frontier;
    for (const chunk of [...spill.chunks.values()].filter(isWanted).sort((a, b) => (isBetter(a, b) ? 1 : -1))) {
      const host = chunk.host ?? MIXED;
      if (!this.#queues.get(host)?.chunks.push(chunk)) this.#queues.set(host, { chunks: [chunk] });
    }
  }

  /** At most this many records wait in them. Not all the pages of a chunk need be due. */
  get size(): number {
    let size = 0;
    for (const { chunks } of this.#queues.values()) for (const { live } of chunks) size += live;
    return size;
  }

  noteTaken(link: Waiting): void {
    this.#surplus = Math.max(this.#surplus - 1, 0);
    for (const host of [link.host, MIXED]) if (this.#queues.has(host)) this.#queues.get(host)!.taken = link;
  }

  /** The chunks to recall now: those better than what is being fetched, and those that could keep idle hosts busy. */
  next(): Chunk[] {
    const frontier = this.#frontier;
    this.#surplus = Math.min(this.#surplus, frontier.size);
    if (this.#surplus >= WORKING_SET.recalled) return [];
    const needed: Chunk[] = [];
    for (const [host, { chunks, taken }] of this.#queues) {
      while (chunks.length > 0 && !this.#spill.chunks.has(chunks.at(-1)!.id)) chunks.pop();
      const best = chunks.at(-1);
      if (!best) this.#queues.delete(host);
      else if (taken && isBetter(best, taken)) needed.push(best);
      else if (frontier.isStarved && frontier.waitingFor(host) <= WORKING_SET.chunk / 4) needed.push(best);
    }
    const chosen = needed.sort((a, b) => (isBetter(a, b) ? -1 : 1)).slice(0, CHUNKS_AT_ONCE);
    for (const { host = MIXED, live } of chosen) {
      this.#queues.get(host)!.taken = undefined;
      this.#surplus += live;
    }
    return chosen;
  }
}
