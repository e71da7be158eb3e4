import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import { SECOND } from "../text/duration.ts";
import { runKey } from "./keys.ts";

/** One pass of a topic's crawl: what was asked for, and what its lanes share. */
export interface Run {
  id: string;
  /** A refresh asks again for the pages that are due, or for all, and follows only links that are new. */
  purpose: "crawl" | "refresh" | "refresh-all";
  maxPages: number;
  desiredState: "running" | "paused" | "stopped";
  startedAt: number;
  /** By lane, once there are several: how many pages it may fetch in all. They never sum past `maxPages`. */
  grants: number[];
  /** By lane: the priority of the last link among its best. No lane should take a worse one meanwhile. */
  floors: ({ priority: number; until: number } | null)[];
}

/** A floor expires, so that a lane that has died holds nobody back for long. */
const FLOOR_MS = 30 * SECOND;
const LARGEST_GRANT = 2000;

export function readRun({ table }: Platform, topicId: string): Promise<Run | undefined> {
  return readRecord(table, runKey(topicId));
}

export function floorFor({ floors }: Run, lane: number, now: number): number {
  return Math.max(
    -Infinity,
    ...floors.map((floor, other) => (floor && other !== lane && floor.until > now ? floor.priority : -Infinity)),
  );
}

export interface Demand {
  lane: number;
  lanes: number;
  fetched: number;
  /** Whether it has links to fetch. If not, it hands back the budget that it has not used. */
  hasLinks: boolean;
  floor?: number;
}

/** Tells the other lanes what one has fetched and still needs, and tops up its share of the budget. */
export function reportDemand(
  platform: Platform,
  topicId: string,
  runId: string,
  demand: Demand,
): Promise<Run | undefined> {
  const { lane, lanes, fetched, hasLinks, floor } = demand;
  return updateRecord<Run>(platform.table, runKey(topicId), (run) => {
    if (run?.id !== runId) return run;
    const grants = Array.from({ length: lanes }, (_, number) => run.grants[number] ?? 0);
    const floors = Array.from({ length: lanes }, (_, number) => run.floors[number] ?? null);
    const held = Math.max(grants[lane]!, fetched);
    const free = Math.max(run.maxPages - grants.reduce((sum, grant) => sum + grant, held - grants[lane]!), 0);
    const fairShare = Math.min(Math.ceil(free / lanes), LARGEST_GRANT);
    grants[lane] = hasLinks ? Math.max(held, fetched + fairShare) : fetched;
    floors[lane] = floor === undefined ? null : { priority: floor, until: platform.now() + FLOOR_MS };
    return { ...run, grants, floors };
  });
}
