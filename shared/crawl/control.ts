import { BACKFILL, INDEX } from "../index/manifest.ts";
import type { Platform } from "../ports/platform.ts";
import { newId, updateRecord } from "../ports/records.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic, TopicDefinition } from "../topic/definition.ts";
import { rescoreAddedTask } from "../topic/rescore-added.ts";
import { scoringFrom } from "../topic/scoring.ts";
import { checkSenses } from "../topic/senses.ts";
import { isSiteSearch } from "../topic/site-search.ts";
import { findTopic, findTopicById, saveTopic } from "../topic/store.ts";
import { wake } from "../work/due.ts";
import type { Task } from "../work/task.ts";
import { refreshIntervalOf } from "./frontier/freshness.ts";
import { laneId, runKey } from "./keys.ts";
import { LANE, type LaneRecord, REFRESH, readLanes } from "./lane/state.ts";
import { type Run, readRun } from "./run.ts";
import { crawlStatus } from "./status.ts";

async function wakeLanes(platform: Platform, topicId: string): Promise<void> {
  const lanes = await readLanes(platform, topicId);
  await Promise.all(lanes.map((_, number) => wake(platform, LANE, laneId(topicId, number))));
}

/** A run that has ended shows as running while an edit's verdicts are revised, or its lanes are upgraded. */
const hasEnded = (run: Run | undefined, lanes: (LaneRecord | undefined)[]): boolean =>
  lanes.every((lane) => lane?.state?.progress?.run === run?.id && lane?.state?.progress?.resting);

/** Resumes the run that is under way or paused, or begins a new one with a new budget from where the last one ended. */
export async function startCrawl(
  platform: Platform,
  topic: Topic,
  purpose: Run["purpose"],
  maxPages = topic.crawl.maxPages,
): Promise<void> {
  if (topic.seeds.length === 0 && isSiteSearch(topic)) {
    throw new Refusal(
      `The topic "${topic.name}" has no seeds, and no terms to find some by. Add "seeds:", "description:" or "positive:".`,
    ).at("seeds", "The crawl has nowhere to start. Give the topic a seed, a description or some terms.");
  }
  const [{ status }, lanes] = await Promise.all([crawlStatus(platform, topic), readLanes(platform, topic.id)]);
  const fresh = { id: newId(), purpose, startedAt: platform.now(), grants: [], floors: [] };
  // Woken before as well as after, so that a crash between the two cannot leave a run that nobody works on.
  await wake(platform, LANE, laneId(topic.id, 0), platform.now() + platform.config.turnMs);
  await updateRecord<Run>(platform.table, runKey(topic.id), (run) => {
    const isUnderWay = !hasEnded(run, lanes) && (status === "running" || status === "paused");
    const resumes = run && isUnderWay && (run.purpose === purpose || (status === "paused" && purpose === "crawl"));
    return { ...(resumes ? run : fresh), maxPages, desiredState: "running" };
  });
  await Promise.all([
    wakeLanes(platform, topic.id),
    ...[INDEX, BACKFILL].map((task) => wake(platform, task, topic.id)),
  ]);
}

/** The crawl commits what it has and goes no further. A paused run resumes; a stopped one is over. */
export async function haltCrawl(platform: Platform, topic: Topic, desiredState: "paused" | "stopped"): Promise<void> {
  await updateRecord<Run>(platform.table, runKey(topic.id), (run) =>
    run?.desiredState === "stopped" ? run : run && { ...run, desiredState },
  );
  await scheduleRefresh(platform, topic);
}

export async function scheduleRefresh(platform: Platform, topic: Topic): Promise<void> {
  if (topic.refresh !== "never") await wake(platform, REFRESH, topic.id, platform.now() + refreshIntervalOf(topic));
}

/** Has every stored page scored again from its copy, with no new fetch. */
export async function rescoreTopic(platform: Platform, topic: Topic): Promise<void> {
  await Promise.all([wakeLanes(platform, topic.id), wake(platform, rescoreAddedTask, topic.id)]);
}

/** Saves a definition, and brings what is stored into line with it. */
export async function defineTopic(platform: Platform, definition: TopicDefinition, revision?: string): Promise<Topic> {
  checkSenses(definition);
  const before = await findTopic(platform, definition.name);
  const topic = await saveTopic(platform, definition, revision);
  if (before && scoringFrom(before, []).version !== scoringFrom(topic, []).version) await rescoreTopic(platform, topic);
  if (before && before.refresh !== topic.refresh) await scheduleRefresh(platform, topic);
  return topic;
}

/** Starts a topic's scheduled refresh. Lanes wake it for when their first page is due. */
export const refreshTask: Task<never> = {
  ...REFRESH,
  async run(turn, platform) {
    const topic = await findTopicById(platform, turn.id);
    if (!topic || topic.refresh === "never" || (topic.seeds.length === 0 && isSiteSearch(topic))) return undefined;
    const [{ status }, lanes, run] = await Promise.all([
      crawlStatus(platform, topic),
      readLanes(platform, topic.id),
      readRun(platform, topic.id),
    ]);
    if (!lanes[0]?.state) return undefined;
    const isUnderWay = status === "paused" || (status === "running" && !hasEnded(run, lanes));
    if (!isUnderWay) await startCrawl(platform, topic, "refresh");
    return platform.now() + refreshIntervalOf(topic);
  },
};
