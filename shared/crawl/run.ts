import { isCaughtUp } from "../index/inbox.ts";
import { INDEX } from "../index/manifest.ts";
import type { Platform } from "../ports/platform.ts";
import { newId, readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic } from "../topic/definition.ts";
import { wake } from "../work/due.ts";
import { readTask } from "../work/task.ts";
import { emptyTally, LANE, type LaneEffect, type LaneState, type Tally } from "./state.ts";

/** What the user has asked of a topic's crawl. Lanes read it; only requests write it. */
export interface Run {
  id: string;
  topic: string;
  maxPages: number;
  wish: "running" | "paused" | "stopped";
  startedAt: number;
}

export interface CrawlStatus extends Tally {
  topic: string;
  status: "idle" | "running" | "paused" | "stopped" | "done";
  /** Why a crawl that is done ended. */
  ended?: LaneState["ended"];
  waiting: number;
  maxPages: number;
  startedAt?: number;
  /** Set while the crawl keeps failing and is being retried. */
  trouble?: string;
}

export const runKey = (topicId: string): Key => ({ pk: "run", sk: topicId });

export const readRun = ({ table }: Platform, topicId: string): Promise<Run | undefined> =>
  readRecord(table, runKey(topicId));

export async function crawlStatus(platform: Platform, topic: Topic): Promise<CrawlStatus> {
  const run = await readRun(platform, topic.id);
  const record = await readTask<LaneState, LaneEffect>(platform, LANE, topic.id);
  const lane = record?.state?.run === run?.id ? record?.state : undefined;
  const done = lane?.ended && !record?.outbox?.length && (await isCaughtUp(platform, topic.id));
  return {
    topic: topic.name,
    status: done ? "done" : (run?.wish ?? "idle"),
    ended: done ? lane.ended : undefined,
    ...(lane?.tally ?? emptyTally()),
    waiting: record?.state?.waiting ?? 0,
    maxPages: run?.maxPages ?? topic.crawl.maxPages,
    startedAt: run?.startedAt,
    trouble: (record?.failing ?? (await readTask(platform, INDEX, topic.id))?.failing)?.reason,
  };
}

/** Resumes the run that is under way, or begins a new one with a new budget from where the last one ended. */
export async function startCrawl(platform: Platform, topic: Topic, maxPages = topic.crawl.maxPages): Promise<void> {
  if (topic.seeds.length === 0) throw new Refusal(`The topic "${topic.name}" has no seeds. List some under "seeds:".`);
  const { status } = await crawlStatus(platform, topic);
  const fresh = { id: newId(), topic: topic.name, startedAt: platform.now() };
  await updateRecord<Run>(platform.table, runKey(topic.id), (run) => ({
    ...(run && status !== "done" && status !== "stopped" ? run : fresh),
    maxPages,
    wish: "running",
  }));
  await Promise.all([wake(platform, LANE, topic.id), wake(platform, INDEX, topic.id)]);
}

/** The crawl commits what it has and goes no further. A paused run resumes; a stopped one is over. */
export async function haltCrawl(platform: Platform, topic: Topic, wish: "paused" | "stopped"): Promise<void> {
  await updateRecord<Run>(platform.table, runKey(topic.id), (run) => run && { ...run, wish });
}
