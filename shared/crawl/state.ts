import type { Publication } from "../index/inbox.ts";
import type { Slice } from "../ports/blobs.ts";
import type { TaskKind } from "../work/task.ts";
import type { Skip } from "./events.ts";

export interface Tally {
  fetched: number;
  indexed: number;
  failed: number;
  /** By reason: how many, and what was said of the first. */
  skipped: Partial<Record<Skip, { count: number; example: string }>>;
}

export const emptyTally = (): Tally => ({ fetched: 0, indexed: 0, failed: 0, skipped: {} });

export interface LaneState {
  /** The number of commits so far. */
  sequence: number;
  run: string;
  tally: Tally;
  waiting: number;
  committedAt: number;
  ended?: "budget" | "exhausted";
}

/** What follows a commit: list it in the journal, and hand its pages to the index. */
export interface LaneEffect {
  sequence: number;
  events: Slice;
  publication?: Publication;
  indexBy: number;
}

/** Its id is the topic's. */
export const LANE: TaskKind = { kind: "crawl.lane", queue: "crawl" };
