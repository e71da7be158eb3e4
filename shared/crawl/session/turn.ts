import type { Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import { SECOND } from "../../text/duration.ts";
import { hashText } from "../../text/hash.ts";
import type { Topic } from "../../topic/definition.ts";
import { scopeKeyOf } from "../../topic/definition.ts";
import { identityOfTopic } from "../../topic/identity.ts";
import { modelFor, scoringOf } from "../../topic/scoring.ts";
import type { Turn } from "../../work/task.ts";
import { refreshDueAt, refreshIntervalOf, shortestInterval } from "../frontier/freshness.ts";
import { parseLaneId } from "../keys.ts";
import { readHandovers } from "../lane/exchange.ts";
import type { Lane } from "../lane/lane.ts";
import { loadLane, trainingOf } from "../lane/load.ts";
import {
  emptyTally,
  isEmpty,
  journalsOf,
  type LaneEffect,
  type LaneState,
  type Progress,
  readLanes,
} from "../lane/state.ts";
import { WORKING_SET } from "../lane/working-set.ts";
import { type Run, readRun } from "../run.ts";
import { upgradeLane } from "../upgrade.ts";
import { FetchLoop } from "./fetch-loop.ts";
import { receiveHandovers } from "./handovers.ts";
import { hasOutgrown, reviseLane } from "./rescore.ts";
import { retrainLinkModel } from "./retrain.ts";
import { addFoundSeeds, addSeeds, recallExamples } from "./seeding.ts";
import { CrawlSession } from "./session.ts";

/** A crawl spreads over several lanes once its model has learned enough to share, and it has hosts to share out. */
export const SPREAD_AT = { pages: 2000, sites: 32 };
/** How soon a lane looks again when only the other lanes' floor holds it back. */
const HELD_BACK_MS = 2 * SECOND;
/** Verdicts are revised each time a lane has doubled, and at the end of a run unless it added next to nothing. */
const REVISE_AT = { growth: 2, end: 1.02 };

function nextRefresh({ lane, topic, platform }: CrawlSession): number | undefined {
  const interval = refreshIntervalOf(topic);
  let first = Infinity;
  for (const each of [...lane.visited(), ...lane.spill.chunks.values()])
    first = Math.min(first, refreshDueAt(each, interval));
  return first === Infinity ? undefined : Math.max(first, platform.now() + shortestInterval(interval));
}

const otherLanes = ({ lane: { share } }: CrawlSession): number[] =>
  [...Array(share.of).keys()].filter((number) => number !== share.number);

/** Between turns a journal stays short. At rest it also sheds what was recalled, and what a refresh has replaced. */
function needsCheckpoint({ tail, census }: Lane, isAtRest: boolean): boolean {
  if (!isAtRest) return tail.added > WORKING_SET.tail;
  return tail.added + tail.recalled > WORKING_SET.tail || tail.superseded > census.pages;
}

/** Starts the new lanes from this one's checkpoint, so that all have one model and know what has been fetched. */
async function spread(session: CrawlSession, lanes: number): Promise<void> {
  await session.checkpoint();
  const forks = Array.from({ length: lanes - 1 }, () => ({ ...session.state.journal, id: newId(), commits: 0 }));
  await session.commit({ forks }, { wake: [...Array(lanes).keys()] });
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
  if (lane.share.number === 0) await addSeeds(session, topic.seeds);
  const { scheduler } = loop;
  const isOver = (): boolean => !loop.isWanted || loop.isSpent || scheduler.waiting === 0;
  const goOn = (): Promise<number> => session.commit(loop.report()).then(() => platform.now());
  if (hasOutgrown(session, REVISE_AT.growth) && !(await reviseLane(session))) return goOn();
  await loop.run();
  // A page that a revision admits may have links that were not followed.
  while (isOver() && hasOutgrown(session, REVISE_AT.end)) {
    // A copy can be read only once it is committed.
    await session.commit(loop.report());
    if (!(await reviseLane(session))) return goOn();
    await loop.run();
  }
  if (loop.isUnderReview) return goOn();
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
  const training = trainingOf(topic, scoring.profile);
  const start = journalsOf(lanes)[number]!;
  const fresh = { sequence: 0, committedAt: 0, waiting: 0, sites: [], next: [], scope: hashText(scopeKeyOf(topic)) };
  const stored: LaneState = turn.state ?? { ...fresh, journal: start, format: 2 };
  const state = isEmpty(stored.journal) ? { ...stored, journal: { ...stored.journal, training } } : stored;
  const progress = state.progress?.run === run?.id ? state.progress : undefined;
  const needsScoring = !state.format || (state.scoring !== scoring.version && !isEmpty(state.journal));
  const mayCrawl =
    run?.desiredState === "running" && !(progress?.resting === "exhausted" && handovers.length === 0 && !needsScoring);
  if (!mayCrawl && !needsScoring && handovers.length === 0) return undefined;

  const loaded = await loadLane(platform, topic, { number, of: lanes.length }, state.journal, scoring.profile);
  const identity = await identityOfTopic(platform, topic);
  const session = new CrawlSession(turn, { platform, topic, scoring, model, identity, loaded, state }, run);
  const { lane } = session;
  await receiveHandovers(session, handovers);
  if (!state.format) await upgradeLane(session);
  await recallExamples(session);
  // Until all verdicts are revised they are of no one version, even if the edit is undone.
  if (needsScoring) session.state = { ...session.state, scoring: undefined };
  if (needsScoring && !(await reviseLane(session))) {
    await session.commit();
    loaded.keepWarm();
    return platform.now();
  }
  session.state = { ...session.state, scoring: scoring.version };
  if (training !== undefined && training !== session.state.journal.training) await retrainLinkModel(session);
  // A run that has ended stays ended: links that new terms have opened wait for the next one.
  const crawls = mayCrawl && !(needsScoring && progress?.resting);
  let next = crawls
    ? await crawl(session, run)
    : await session.commit({}, { indexBy: platform.now() }).then(() => undefined);
  if ((await readHandovers(platform, topic.id, number)).length > 0) next = platform.now();

  const wanted = platform.config.lanes ?? 1;
  if (
    next !== undefined &&
    lanes.length === 1 &&
    wanted > 1 &&
    lane.census.pages >= SPREAD_AT.pages &&
    lane.census.sites.size >= SPREAD_AT.sites
  )
    await spread(session, wanted);
  else {
    if (needsCheckpoint(lane, next === undefined)) await session.checkpoint();
    if (next !== undefined || lanes.length > 1) loaded.keepWarm();
  }
  return next;
}
