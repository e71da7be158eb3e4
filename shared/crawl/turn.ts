import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import type { Topic } from "../topic/definition.ts";
import { scoringOf } from "../topic/scoring.ts";
import type { Turn } from "../work/task.ts";
import { Fetching } from "./fetching.ts";
import { refreshDueAt, refreshIntervalOf, shortestInterval } from "./freshness.ts";
import { readEvents, rewriteJournal } from "./journal.ts";
import { parseLaneId } from "./keys.ts";
import { loadLane } from "./load.ts";
import { type Mail, readMail } from "./mail.ts";
import { rescoreLane } from "./rescore.ts";
import { type Run, readRun } from "./run.ts";
import { plantFoundSeeds, plantSeeds } from "./seeding.ts";
import { Shift } from "./shift.ts";
import { emptyTally, journalsOf, type LaneEffect, type LaneState, readLanes } from "./state.ts";

/** A crawl spreads over several lanes once its model has learned enough to share, and it has hosts to share out. */
export const SPREAD_AT = { pages: 2000, sites: 32 };
/** How soon a lane looks again when only the other lanes' floor holds it back. */
const HELD_BACK_MS = 2 * SECOND;

async function takeInMail(
  { platform, lane, harvest, loaded }: Shift,
  letters: (Mail & { sk: string })[],
): Promise<void> {
  for (const { sk, events } of letters) {
    for (const event of await readEvents(platform, events)) {
      harvest.record(event);
      if (event.kind === "visited") loaded.agenda?.agenda.consider(lane.known.get(event.url)!);
    }
    harvest.gathered.received.push(sk);
  }
}

function nextRefresh({ lane, topic, platform }: Shift): number | undefined {
  const interval = refreshIntervalOf(topic);
  let first = Infinity;
  for (const known of lane.known.values()) {
    const dueAt = refreshDueAt(known, interval);
    if (dueAt < first && lane.owns(known.url)) first = dueAt;
  }
  return first === Infinity ? undefined : Math.max(first, platform.now() + shortestInterval(interval));
}

const otherLanes = ({ lane: { share } }: Shift): number[] =>
  [...Array(share.of).keys()].filter((number) => number !== share.number);

/** Starts a journal without superseded events. Loading it also trains the link model anew. */
async function compact(shift: Shift): Promise<void> {
  await shift.commit({
    journal: await rewriteJournal(shift.platform, shift.topic.id, shift.state.journal, shift.lane),
  });
}

/** Gives each new lane a copy of the journal, so that all start from one model and know what has been fetched. */
async function spread(shift: Shift, lanes: number): Promise<void> {
  const offspring = [];
  for (let lane = 1; lane < lanes; lane++)
    offspring.push(await rewriteJournal(shift.platform, shift.topic.id, shift.state.journal, shift.lane));
  await shift.commit({ offspring }, { wake: [...Array(lanes).keys()] });
}

async function crawl(shift: Shift, run: Run): Promise<number | undefined> {
  const { platform, topic, lane, state } = shift;
  const progress =
    state.progress?.run === run.id ? state.progress : { run: run.id, firstNew: lane.size, tally: emptyTally() };
  const fetching = new Fetching(shift, run, progress);
  if (lane.share.number === 0) plantSeeds(shift, topic.seeds);
  await fetching.play();
  const { agenda } = fetching;
  const needsSeeds = topic.seeds.length === 0 && lane.share.number === 0 && run.purpose === "crawl";
  const seeding =
    needsSeeds && agenda.waiting === 0 && fetching.budgetLeft > 0 && fetching.isWanted
      ? await plantFoundSeeds(shift)
      : {};
  const heldBudget = fetching.budgetLeft;
  if (lane.share.of > 1) await fetching.consultRun();
  const exhausted = agenda.waiting === 0 && seeding.againAt === undefined;
  const resting = exhausted ? "exhausted" : fetching.budgetLeft <= 0 ? "budget" : undefined;
  const report = fetching.report({ resting, seedless: seeding.seedless });
  if (resting || !fetching.isWanted) {
    const wake = exhausted && heldBudget > 0 ? otherLanes(shift) : [];
    await shift.commit(report, { indexBy: platform.now(), refreshAt: nextRefresh(shift), wake });
    return undefined;
  }
  await shift.commit(report);
  // With its share of the budget used up, the lane has just been given another.
  if (!shift.hasTime || heldBudget <= 0) return platform.now();
  return (
    seeding.againAt ??
    Math.min(
      agenda.frontier.nextAlarm ?? Infinity,
      agenda.frontier.isHeldBack || !agenda.frontier.nextAlarm ? platform.now() + HELD_BACK_MS : Infinity,
    )
  );
}

/** One turn of a lane: take in mail, score stored pages again if the topic has changed, then crawl. */
export async function playTurn(
  turn: Turn<LaneState, LaneEffect>,
  platform: Platform,
  topic: Topic,
): Promise<number | undefined> {
  const { number } = parseLaneId(turn.id);
  const [lanes, run, scoring, letters] = await Promise.all([
    readLanes(platform, topic.id),
    readRun(platform, topic.id),
    scoringOf(platform, topic),
    readMail(platform, topic.id, number),
  ]);
  const fresh = { sequence: 0, journal: journalsOf(lanes)[number]!, committedAt: 0, waiting: 0, sites: [], next: [] };
  const state: LaneState = turn.state ?? fresh;
  const progress = state.progress?.run === run?.id ? state.progress : undefined;
  const needsScoring = state.scoring !== scoring.version && state.journal.commits > 0;
  const mayCrawl =
    run?.wish === "running" && !(progress?.resting === "exhausted" && letters.length === 0 && !needsScoring);
  if (!mayCrawl && !needsScoring && letters.length === 0) return undefined;

  const loaded = await loadLane(platform, topic, { number, of: lanes.length }, state.journal, "crawl");
  const shift = new Shift(turn, { platform, topic, scoring, loaded, state }, progress?.tally ?? emptyTally());
  const { lane } = shift;
  await takeInMail(shift, letters);
  const rescored = needsScoring && (await rescoreLane(shift));
  if (needsScoring && !rescored) {
    await shift.commit();
    loaded.keepWarm();
    return platform.now();
  }
  const hasCluesToRelearn = rescored && lane.model !== undefined && shift.harvest.gathered.events.length > 0;
  shift.state = { ...shift.state, scoring: scoring.version };
  // A run that has ended stays ended: links that new terms have opened wait for the next one.
  const crawls = mayCrawl && !(needsScoring && (progress?.resting || hasCluesToRelearn));
  let next = crawls
    ? await crawl(shift, run)
    : await shift.commit({}, { indexBy: platform.now() }).then(() => undefined);
  if (hasCluesToRelearn && mayCrawl && !progress?.resting) next = platform.now();
  if ((await readMail(platform, topic.id, number)).length > 0) next = platform.now();

  const wanted = platform.config.lanes ?? 1;
  if (
    next !== undefined &&
    lanes.length === 1 &&
    wanted > 1 &&
    lane.pages >= SPREAD_AT.pages &&
    lane.sites.size >= SPREAD_AT.sites
  )
    await spread(shift, wanted);
  else if (hasCluesToRelearn || (next === undefined && lane.superseded > lane.pages)) await compact(shift);
  else if (next !== undefined || lanes.length > 1) loaded.keepWarm();
  return next;
}
