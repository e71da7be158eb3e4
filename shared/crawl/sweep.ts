import { sweepIndex } from "../index/sweep.ts";
import type { Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, scanItems } from "../ports/records.ts";
import { HOUR } from "../text/duration.ts";
import type { Topic } from "../topic/definition.ts";
import { findTopicById } from "../topic/store.ts";
import { wake } from "../work/due.ts";
import type { Task } from "../work/task.ts";
import { crawlFolder, journalPartition } from "./keys.ts";
import { readHandovers } from "./lane/exchange.ts";
import { loadLane } from "./lane/load.ts";
import { journalsOf, type LaneRecord, readLanes } from "./lane/state.ts";

const isAtRest = (lane: LaneRecord | undefined): boolean => !lane?.lease && !lane?.outbox?.length;

/** The blobs that lanes refer to. Deletes the listings of journals that were replaced or never committed. */
async function blobsInUse(
  platform: Platform,
  topic: Topic,
  lanes: (LaneRecord | undefined)[],
  listed: Listing[],
): Promise<Set<string>> {
  const used = new Set<string>();
  const live = new Set(journalsOf(lanes).map(({ id }) => id));
  const isLive = ({ sk }: Listing): boolean => live.has(sk.split("/")[0]!);
  for (const { blob } of listed.filter(isLive)) used.add(blob);
  await platform.table.delete(listed.filter((listing) => !isLive(listing)));
  for (const [number, journal] of journalsOf(lanes).entries()) {
    const { lane } = await loadLane(platform, topic, { number, of: lanes.length }, journal);
    if (journal.checkpoint) used.add(journal.checkpoint.lane.blob);
    for (const { visit } of lane.urls.values()) if (visit?.page) used.add(visit.page.copy.blob);
    for (const blob of await lane.spill.blobs()) used.add(blob);
  }
  return used;
}

interface Listing {
  pk: string;
  sk: string;
  blob: string;
}

/**
 * Deletes old page copies and what turns that died left behind. It lists blobs, handovers and journals first and only goes on
 * if no lane is then at work, so that everything it saw has either been committed or never will be.
 */
async function trySweep(platform: Platform, topic: Topic): Promise<boolean> {
  const before = await readLanes(platform, topic.id);
  await sweepIndex(
    platform,
    topic.id,
    before.flatMap((lane) => lane?.outbox ?? []).flatMap(({ publication }) => publication?.batch.blob ?? []),
  );
  const old: string[] = [];
  for await (const { key, writtenAt } of platform.blobs.list(crawlFolder(topic.id)))
    if (writtenAt < platform.now() - HOUR) old.push(key);
  if (old.length === 0) return true;
  const handovers = await readHandovers(platform, topic.id);
  const listed: Listing[] = [];
  for await (const { pk, sk, value } of scanItems(platform.table, journalPartition(topic.id))) {
    listed.push({ pk, sk, blob: decode<Slice>(value).blob });
  }
  const lanes = await readLanes(platform, topic.id);
  const unchanged = lanes.every((lane, number) => lane?.state?.sequence === before[number]?.state?.sequence);
  if (!unchanged || handovers.length > 0 || ![...before, ...lanes].every(isAtRest)) return false;
  const used = await blobsInUse(platform, topic, lanes, listed);
  await platform.blobs.delete(old.filter((key) => !used.has(key)));
  return true;
}

/** A crawl that is refreshed at the hour of the daily sweep would otherwise be at work every time. */
export const sweepAgainTask: Task<never> = {
  kind: "crawl.sweep",
  queue: "job",
  async run(turn, platform) {
    const topic = await findTopicById(platform, turn.id);
    if (topic && !(await trySweep(platform, topic))) return platform.now() + HOUR;
    await turn.commit(undefined);
    return undefined;
  },
};

export async function sweepCrawl(platform: Platform, topic: Topic): Promise<void> {
  if (!(await trySweep(platform, topic))) await wake(platform, sweepAgainTask, topic.id, platform.now() + HOUR);
}
