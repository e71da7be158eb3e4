import type { Role } from "../access/tokens.ts";
import { listProblems } from "../alert/history.ts";
import { crawlStatus } from "../crawl/status.ts";
import type { Status } from "../monitor/status.ts";
import type { Platform } from "../ports/platform.ts";
import { listPriceWatches } from "../price/store.ts";
import { viewOf } from "../price/view.ts";
import { hidesPaths } from "../search/file-names.ts";
import { listTopics } from "../topic/store.ts";
import { rowsOf, type WatchRow } from "../watch/overview.ts";
import { listWatches } from "../watch/store.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { type NewPages, newPagesOf } from "./pages.ts";
import { type Fall, fallOf } from "./prices.ts";
import { type LastChange, lastChangeOf } from "./watches.ts";

export interface Broken {
  /** The name of a `delivery` is the recipient whom alerts do not reach. */
  kind: "topic" | "watch" | "price" | "delivery";
  name: string;
  reason: string;
}

export interface News {
  since: number;
  /** Ask with this as `since` next time. */
  at: number;
  topics: (NewPages & { name: string; title: string; crawling: boolean })[];
  watches: {
    total: number;
    changed: number;
    latest: (Pick<WatchRow, "name" | "url" | "changedAt" | "values"> & LastChange)[];
  };
  prices: { total: number; fell: Fall[] };
  /** What is broken now, however long ago it broke. */
  broken: Broken[];
  /** How many more are broken than are listed. */
  moreBroken: number;
  /** False when no server or tick is running, so that nothing is being checked. */
  scheduleKept: boolean;
}

const LISTED = 20;
const AT_ONCE = 16;

/** What is paused was stopped on purpose, and is not reported. */
const brokenOf = (kind: Broken["kind"], all: (Pick<Status, "reason" | "paused"> & { name: string })[]): Broken[] =>
  all.flatMap(({ name, reason, paused }) => (reason && !paused ? { kind, name, reason } : []));

async function everyWatch(platform: Platform, after?: string): Promise<(WatchRow & { id: string })[]> {
  const { watches, next } = await listWatches(platform, after);
  const [rows, rest] = await Promise.all([rowsOf(platform, watches), next ? everyWatch(platform, next) : []]);
  return [...rows.map((row, at) => ({ ...row, id: watches[at]!.id })), ...rest];
}

/** What has happened since a time. It reads only the latest state of each thing, so no history makes it slower. */
export async function newsSince(platform: Platform, since: number, role: Role | undefined): Promise<News> {
  const at = platform.now();
  const [topics, watches, prices, deliveries, scheduleKept] = await Promise.all([
    mapConcurrently(await listTopics(platform), AT_ONCE, async (topic) => ({
      name: topic.name,
      title: topic.title || topic.name,
      crawl: await crawlStatus(platform, topic),
      ...(await newPagesOf(platform, topic, since, hidesPaths(topic, role))),
    })),
    everyWatch(platform),
    listPriceWatches(platform).then((all) => mapConcurrently(all, AT_ONCE, (stored) => viewOf(platform, stored))),
    listProblems(platform),
    isScheduleKept(platform),
  ]);
  const changed = watches.filter(({ changedAt = 0 }) => changedAt > since).sort((a, b) => b.changedAt! - a.changedAt!);
  const latest = await mapConcurrently(
    changed.slice(0, LISTED),
    AT_ONCE,
    async ({ id, name, url, changedAt, values }) => ({
      ...{ name, url, changedAt, values },
      ...(await lastChangeOf(platform, id)),
    }),
  );
  const falls = await mapConcurrently(prices, AT_ONCE, (view) => fallOf(platform, view, since));
  const broken: Broken[] = [
    ...deliveries.map(({ to, reason }): Broken => ({ kind: "delivery", name: to, reason })),
    ...brokenOf(
      "topic",
      topics.map(({ name, crawl }) => ({ name, reason: crawl.trouble ?? crawl.failure, paused: false })),
    ),
    ...brokenOf("price", prices),
    ...brokenOf("watch", watches),
  ];
  return {
    since,
    at,
    topics: topics.map(({ crawl, ...topic }) => ({ ...topic, crawling: crawl.status === "running" })),
    watches: { total: watches.length, changed: changed.length, latest },
    prices: { total: prices.length, fell: falls.filter((fall) => fall !== undefined).sort((a, b) => b.at - a.at) },
    broken: broken.slice(0, LISTED),
    moreBroken: Math.max(0, broken.length - LISTED),
    scheduleKept,
  };
}
