import { isCaughtUp } from "../index/inbox.ts";
import { INDEX } from "../index/manifest.ts";
import { isBackfilling } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import type { Topic } from "../topic/definition.ts";
import { rescoreAddedTask } from "../topic/rescore-added.ts";
import { readTask } from "../work/task.ts";
import type { Skip } from "./lane/events.ts";
import { readHandovers } from "./lane/exchange.ts";
import {
  emptyTally,
  type LaneRecord,
  type LaneState,
  type LooseTerm,
  REFRESH,
  readLanes,
  type Tally,
} from "./lane/state.ts";
import { type Run, readRun } from "./run.ts";

export interface CrawlStatus extends Tally, Pick<LaneState, "waiting" | "sites" | "next" | "idleUntil"> {
  topic: string;
  status: "idle" | "running" | "paused" | "stopped" | "done";
  purpose?: Run["purpose"];
  /** Why a crawl that is done ended. */
  ended?: "budget" | "exhausted";
  /** Work on stored pages is under way, as when they are scored again. */
  busy: boolean;
  /** Some pages can be found by their words, and are yet to get their vectors. */
  backfilling: boolean;
  maxPages: number;
  startedAt?: number;
  nextRefreshAt?: number;
  /** Why the crawl is being retried, or found no seeds. */
  trouble?: string;
  /** How many times in a row that has failed. */
  retries: number;
  /** In all runs, on topic or not. The other counts are of the latest run. */
  pagesRead: number;
  /** Why a crawl that is done has not read a single page. */
  failure?: string;
  looseTerms: (LooseTerm & { advice: string })[];
}

export const SHOWN = 12;

function sum(tallies: Tally[]): Tally {
  const total = emptyTally();
  for (const { fetched, indexed, failed, skipped } of tallies) {
    total.fetched += fetched;
    total.indexed += indexed;
    total.failed += failed;
    for (const [reason, { count, example }] of Object.entries(skipped)) {
      const before = total.skipped[reason as Skip];
      total.skipped[reason as Skip] = { count: count + (before?.count ?? 0), example: before?.example ?? example };
    }
  }
  total.curve = [...(tallies[0]?.curve ?? []), [total.fetched, total.indexed]];
  return total;
}

const adviceOn = ({ term, pages, unlike, example }: LooseTerm): string =>
  `Of the ${pages} pages that the defining term "${term}" lets in, ${unlike} are unlike the topic, such as ${example}. ` +
  "Make it a positive term to leave them out.";

/** A seed that redirects fails where the redirect leads. */
function failureOf({ skipped: { redirect, ...others } }: Tally): string {
  const example = (Object.values(others)[0] ?? redirect)?.example;
  return example ? `No page could be read. ${example}` : "No page could be read. Check the seeds.";
}

const pagesReadBy = ({ pagesRead, sites }: LaneState): number =>
  pagesRead ?? sites.reduce((sum, { pages }) => sum + pages, 0);

const isWorking = (lane: LaneRecord | undefined): boolean => Boolean(lane?.lease ?? lane?.due);

/** A handover can wake a lane that was seen at rest, so the lanes must be seen unchanged after the handovers are seen gone. */
async function hasSettled(platform: Platform, topicId: string, lanes: (LaneRecord | undefined)[]): Promise<boolean> {
  if (lanes.some(isWorking)) return false;
  if (lanes.length > 1) {
    if ((await readHandovers(platform, topicId)).length > 0) return false;
    const again = await readLanes(platform, topicId);
    if (again.some((lane, number) => isWorking(lane) || lane?.state?.sequence !== lanes[number]?.state?.sequence))
      return false;
  }
  return isCaughtUp(platform, topicId);
}

export async function crawlStatus(platform: Platform, topic: Topic): Promise<CrawlStatus> {
  const [run, index, refresh, rescoring] = await Promise.all([
    readRun(platform, topic.id),
    readTask(platform, INDEX, topic.id),
    readTask(platform, REFRESH, topic.id),
    readTask(platform, rescoreAddedTask, topic.id),
  ]);
  const lanes = await readLanes(platform, topic.id);
  const states = lanes.flatMap((lane) => lane?.state ?? []);
  const progress = states.flatMap((state) => (run && state.progress?.run === run.id ? state.progress : []));
  const settled = await hasSettled(platform, topic.id, lanes);
  const backfilling = await isBackfilling(platform, topic.id);
  const resting = progress.length === lanes.length && progress.every((lane) => lane.resting);
  const done = resting && settled;
  const idle = states.map(({ idleUntil, waiting }) => (waiting === 0 ? Infinity : (idleUntil ?? 0)));
  const idleUntil = Math.min(...idle);
  const failing = [...lanes, index].find((task) => task?.failing)?.failing;
  const tally = sum(progress.map((lane) => lane.tally));
  const pagesRead = states.reduce((total, state) => total + pagesReadBy(state), 0);
  return {
    topic: topic.name,
    status: done ? "done" : (run?.desiredState ?? "idle"),
    purpose: run?.purpose,
    ended: done ? (progress.some((lane) => lane.resting === "budget") ? "budget" : "exhausted") : undefined,
    busy: !settled || rescoring !== undefined,
    backfilling,
    ...tally,
    pagesRead,
    failure: done && pagesRead === 0 ? failureOf(tally) : undefined,
    waiting: states.reduce((total, state) => total + state.waiting, 0),
    idleUntil: idleUntil > platform.now() && idleUntil < Infinity ? idleUntil : undefined,
    sites: states
      .flatMap((state) => state.sites)
      .sort((a, b) => b.relevance - a.relevance)
      .slice(0, SHOWN),
    next: states
      .flatMap((state) => state.next)
      .sort((a, b) => b.priority - a.priority)
      .slice(0, SHOWN),
    looseTerms: (states[0]?.looseTerms ?? [])
      .filter(({ term }) => topic.defining.includes(term))
      .map((loose) => ({ ...loose, advice: adviceOn(loose) })),
    maxPages: run?.maxPages ?? topic.crawl.maxPages,
    startedAt: run?.startedAt,
    nextRefreshAt: topic.refresh === "never" ? undefined : refresh?.due?.at,
    trouble: failing?.reason ?? progress[0]?.seedless,
    retries: failing?.count ?? 0,
  };
}
