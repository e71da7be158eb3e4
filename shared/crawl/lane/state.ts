import type { Publication } from "../../index/inbox.ts";
import type { Slice } from "../../ports/blobs.ts";
import type { Platform } from "../../ports/platform.ts";
import { decode } from "../../ports/records.ts";
import { readTask, type TaskKind, type TaskRecord, taskKey } from "../../work/task.ts";
import { laneId } from "../keys.ts";
import type { Skip } from "./events.ts";
import type { Handover } from "./exchange.ts";

export interface Tally {
  fetched: number;
  indexed: number;
  failed: number;
  /** By reason: how many, and what was said of the first. */
  skipped: Partial<Record<Skip, { count: number; example: string }>>;
  /** Pages indexed against pages fetched, at ever wider steps. */
  curve: [fetched: number, indexed: number][];
}

export const emptyTally = (): Tally => ({ fetched: 0, indexed: 0, failed: 0, skipped: {}, curve: [] });

/** The commits of a lane since its checkpoint, numbered from 1. Each checkpoint starts a journal with a new id. */
export interface JournalPlace {
  id: string;
  commits: number;
  /** Only a turn reads the link model. */
  checkpoint?: { lane: Slice; model?: Slice };
  /** What the link model that they give was trained for. */
  training?: string;
}

export const isEmpty = ({ commits, checkpoint }: JournalPlace): boolean => commits === 0 && !checkpoint;

/** A walk over all of a lane's pages, which may take many turns. It is over when no chunk below `end` is left. */
export interface Pass {
  version: string;
  end: number;
}

/** One lane's part in a run. */
export interface Progress {
  run: string;
  /** How many URLs the lane knew when the run began. A refresh follows only those found since. */
  firstNew: number;
  isRefresh?: boolean;
  tally: Tally;
  /** Why it has nothing more to do, until a handover or unused budget comes. */
  resting?: "budget" | "exhausted";
  /** Why the search provider gave no seeds. */
  seedless?: string;
}

/** A defining term that lets in many pages which are unlike the topic. */
export interface LooseTerm {
  term: string;
  /** How many results hold it, and how many of those would be off topic without a defining term. */
  pages: number;
  unlike: number;
  /** The least like. */
  example: string;
}

export interface LaneState {
  /** Absent until a lane of format 1 has been upgraded. */
  format?: 2;
  /** Rises with every commit. */
  sequence: number;
  journal: JournalPlace;
  /** Only in lane 0, once the crawl has spread: the journals that lanes 1 and up start from. */
  forks?: JournalPlace[];
  progress?: Progress;
  /** The version of the scoring that all its pages have. */
  scoring?: string;
  /** The hash of the scope for which its sitemaps and feeds were read. */
  scope?: number;
  /** How many pages it had when their verdicts were last revised. */
  revisedAt?: number;
  looseTerms?: LooseTerm[];
  passes?: Partial<Record<"measure" | "revise" | "reconcile", Pass>>;
  committedAt: number;
  /** How many pages its own sites have given in all runs, on topic or not. */
  pagesRead?: number;
  waiting: number;
  /** Nothing may be fetched before this, as when every host has asked for a pause. */
  idleUntil?: number;
  sites: { site: string; pages: number; relevance: number }[];
  next: { url: string; priority: number }[];
}

/** What follows a commit. */
export interface LaneEffect {
  /** To list in the journal. */
  commit?: Pick<JournalPlace, "id" | "commits"> & { events: Slice };
  publication?: Publication;
  indexBy?: number;
  sent?: Handover[];
  /** The sort keys of handovers that the commit took in. */
  received?: string[];
  /** Lanes to wake. */
  wake?: number[];
  refreshAt?: number;
}

export type LaneRecord = TaskRecord<LaneState, LaneEffect>;

export const LANE: TaskKind = { kind: "crawl.lane", queue: "crawl" };
/** Its id is the topic's. */
export const REFRESH: TaskKind = { kind: "crawl.refresh", queue: "crawl" };

/** The records of all a topic's lanes, by number. A lane that has never been woken has none. */
export async function readLanes(platform: Platform, topicId: string): Promise<(LaneRecord | undefined)[]> {
  const first = await readTask<LaneState, LaneEffect>(platform, LANE, laneId(topicId, 0));
  const forks = first?.state?.forks ?? [];
  if (forks.length === 0) return [first];
  const items = await platform.table.getMany(forks.map((_, i) => taskKey(LANE, laneId(topicId, i + 1))));
  return [first, ...items.map((item) => item && decode<LaneRecord>(item.value))];
}

/** Each lane's journal, by number. */
export function journalsOf(lanes: (LaneRecord | undefined)[]): JournalPlace[] {
  return lanes.map(
    (lane, number) => lane?.state?.journal ?? lanes[0]?.state?.forks?.[number - 1] ?? { id: "first", commits: 0 },
  );
}
