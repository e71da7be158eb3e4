import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import type { Topic } from "../../topic/definition.ts";
import { identityOfTopic } from "../../topic/identity.ts";
import { modelFor, scoringOf } from "../../topic/scoring.ts";
import type { Turn } from "../../work/task.ts";
import { refreshDueAt, refreshIntervalOf, shortestInterval } from "../frontier/freshness.ts";
import { parseLaneId } from "../keys.ts";
import { type Handover, readHandovers } from "../lane/exchange.ts";
import { readEvents, rewriteJournal } from "../lane/journal.ts";
import { loadLane } from "../lane/load.ts";
import { emptyTally, journalsOf, type LaneEffect, type LaneState, type Progress, readLanes } from "../lane/state.ts";
import { type Run, readRun } from "../run.ts";
import { upgradeLane } from "../upgrade.ts";
import { FetchLoop } from "./fetch-loop.ts";
import { hasOutgrown, remeasureLane, reviseLane } from "./rescore.ts";
import { addFoundSeeds, addSeeds, reopenListings } from "./seeding.ts";
import { CrawlSession } from "./session.ts";

/** A crawl spreads over several lanes once its model has learned enough to share, and it has hosts to share out. */
export const SPREAD_AT = { pages: 2000, sites: 32 };
/** How soon a lane looks again when only the other lanes' floor holds it back. */
const HELD_BACK_MS = 2 * SECOND;
/** Verdicts are revised each time a lane has doubled, and at the end of a run unless it added next to nothing. */
const REVISE_AT = { growth: 2, end: 1.02 };

async function receiveHandovers(
  { platform, lane, pending, loaded }: CrawlSession,
  handovers: (Handover & { sk: string })[],
): Promise<void> {
  for (const { sk, events } of handovers) {
    for (const event of await readEvents(platform, events)) {
      pending.record(event);
      if (event.kind === "visited") loaded.scheduler?.scheduler.consider(lane.urls.get(event.url)!);
    }
    pending.contents.received.push(sk);
  }
}

function nextRefresh({ lane, topic, platform }: CrawlSession): number | undefined {
  const interval = refreshIntervalOf(topic);
  let first = Infinity;
  for (const record of lane.visited()) first = Math.min(first, refreshDueAt(record, interval));
  return first === Infinity ? undefined : Math.max(first, platform.now() + shortestInterval(interval));
}

const otherLanes = ({ lane: { share } }: CrawlSession): number[] =>
  [...Array(share.of).keys()].filter((number) => number !== share.number);

/** Starts a journal without superseded events. Loading it also trains the link model anew. */
async function compact(session: CrawlSession): Promise<void> {
  await session.commit({
    journal: await rewriteJournal(session.platform, session.topic.id, session.state.journal, session.lane),
  });
}

/** Gives each new lane a copy of the journal, so that all start from one model and know what has been fetched. */
async function spread(session: CrawlSession, lanes: number): Promise<void> {
  const offspring = [];
  for (let lane = 1; lane < lanes; lane++)
    offspring.push(await rewriteJournal(session.platform, session.topic.id, session.state.journal, session.lane));
  await session.commit({ offspring }, { wake: [...Array(lanes).keys()] });
}

function progressIn({ state: { progress }, lane }: CrawlSession, run: Run): Progress {
  if (progress?.run === run.id) return progress;
  // A refresh that was stopped leaves the links that it found to the next one.
  const firstNew = progress?.isRefresh && !progress.resting ? progress.firstNew : lane.size;
  return { run: run.id, firstNew, isRefresh: run.purpose !== "crawl", tally: emptyTally() };
}

async function crawl(session: CrawlSession, run: Run): Promise<number | undefined> {
  const { platform, topic, lane } = session;
  const loop = new FetchLoop(session, run, progressIn(session, run));
  if (lane.share.number === 0) addSeeds(session, topic.seeds);
  const { scheduler } = loop;
  const isOver = (): boolean => !loop.isWanted || loop.isSpent || scheduler.waiting === 0;
  if (hasOutgrown(session, REVISE_AT.growth)) await reviseLane(session);
  await loop.run();
  // A page that a revision admits may have links that were not followed.
  while (isOver() && hasOutgrown(session, REVISE_AT.end)) {
    // A copy can be read only once it is committed.
    await session.commit(loop.report());
    if (!(await reviseLane(session))) return session.commit(loop.report()).then(() => platform.now());
    await loop.run();
  }
  const needsSeeds = topic.seeds.length === 0 && lane.share.number === 0 && run.purpose === "crawl";
  const seeding =
    needsSeeds && scheduler.waiting === 0 && loop.budgetLeft > 0 && loop.isWanted ? await addFoundSeeds(session) : {};
  const heldBudget = loop.budgetLeft;
  if (lane.share.of > 1) await loop.consultRun();
  const exhausted = loop.isWanted && scheduler.waiting === 0 && seeding.againAt === undefined;
  const resting = exhausted ? "exhausted" : loop.isSpent ? "budget" : undefined;
  const report = loop.report({ resting, seedless: seeding.seedless });
  if (resting || !loop.isWanted) {
    const wake = exhausted && heldBudget > 0 ? otherLanes(session) : [];
    await session.commit(report, { indexBy: platform.now(), refreshAt: nextRefresh(session), wake });
    return undefined;
  }
  await session.commit(report);
  // With its share of the budget used up, the lane has just been given another.
  if (!session.hasTime || (heldBudget <= 0 && loop.budgetLeft > 0)) return platform.now();
  return (
    seeding.againAt ??
    Math.min(
      scheduler.frontier.nextAlarm ?? Infinity,
      scheduler.frontier.isHeldBack || !scheduler.frontier.nextAlarm ? platform.now() + HELD_BACK_MS : Infinity,
    )
  );
}

/** One turn of a lane: take in other lanes' links, score stored pages again if the topic has changed, then crawl. */
export async function runTurn(
  turn: Turn<LaneState, LaneEffect>,
  platform: Platform,
  topic: Topic,
): Promise<number | undefined> {
  const { number } = parseLaneId(turn.id);
  const [lanes, run, scoring, model, handovers] = await Promise.all([
    readLanes(platform, topic.id),
    readRun(platform, topic.id),
    scoringOf(platform, topic),
    modelFor(platform, topic),
    readHandovers(platform, topic.id, number),
  ]);
  const fresh = { sequence: 0, journal: journalsOf(lanes)[number]!, committedAt: 0, waiting: 0, sites: [], next: [] };
  const state: LaneState = turn.state ?? { ...fresh, format: 2 };
  const progress = state.progress?.run === run?.id ? state.progress : undefined;
  const needsScoring = !state.format || (state.scoring !== scoring.version && state.journal.commits > 0);
  const mayCrawl =
    run?.wish === "running" && !(progress?.resting === "exhausted" && handovers.length === 0 && !needsScoring);
  if (!mayCrawl && !needsScoring && handovers.length === 0) return undefined;

  const loaded = await loadLane(platform, topic, { number, of: lanes.length }, state.journal, "crawl", scoring.profile);
  const identity = await identityOfTopic(platform, topic);
  const session = new CrawlSession(turn, { platform, topic, scoring, model, identity, loaded, state }, run);
  const { lane } = session;
  await receiveHandovers(session, handovers);
  reopenListings(session);
  if (!state.format) await upgradeLane(session);
  const superseded = lane.superseded;
  const isMeasured = !needsScoring || (await remeasureLane(session));
  const mustRetrain = lane.model !== undefined && lane.superseded > superseded;
  if (needsScoring && !(isMeasured && (await reviseLane(session)))) {
    await session.commit();
    loaded.keepWarm();
    return platform.now();
  }
  session.state = { ...session.state, scoring: scoring.version };
  // A run that has ended stays ended: links that new terms have opened wait for the next one.
  const crawls = mayCrawl && !(needsScoring && (progress?.resting || mustRetrain));
  let next = crawls
    ? await crawl(session, run)
    : await session.commit({}, { indexBy: platform.now() }).then(() => undefined);
  if (mustRetrain && mayCrawl && !progress?.resting) next = platform.now();
  if ((await readHandovers(platform, topic.id, number)).length > 0) next = platform.now();

  const wanted = platform.config.lanes ?? 1;
  if (
    next !== undefined &&
    lanes.length === 1 &&
    wanted > 1 &&
    lane.pages >= SPREAD_AT.pages &&
    lane.sites.size >= SPREAD_AT.sites
  )
    await spread(session, wanted);
  else if (mustRetrain || (next === undefined && lane.superseded > lane.pages)) await compact(session);
  else if (next !== undefined || lanes.length > 1) loaded.keepWarm();
  return next;
}
