import type { Alert } from "../alert/alert.ts";
import { raiseAlerts } from "../alert/raise.ts";
import type { Platform } from "../ports/platform.ts";
import { MINUTE } from "../text/duration.ts";
import { nextRun } from "../watch/schedule.ts";
import type { Task } from "../work/task.ts";
import { type PriceWatch, scheduleOf } from "./definition.ts";
import { findCandidates, isDiscoveryDue } from "./discover.ts";
import { addPoints, type Series } from "./history.ts";
import { rankedOffers } from "./offers.ts";
import { conversionFor } from "./rates.ts";
import { alertOf } from "./report.ts";
import { currentState, pagesToVisit, reject, screenNewcomers, seat, withoutLostShops } from "./roster.ts";
import { type Candidate, PRICE_CHECK, type State } from "./state.ts";
import { findPriceWatch, type StoredWatch, watchOf } from "./store.ts";
import { decideAlerts, sentencesOf } from "./triggers.ts";
import { afterReading, type Visit, visit } from "./visit.ts";

type Effect = { alert: Alert } | { series: Series };

const PAGES_AT_ONCE = 12;
const CONFIRM_AFTER_MS = 5 * MINUTE;
/** A host that asks for a longer pause counts as unread, so that it does not hold up the other shops' news. */
const LONGEST_WAIT_MS = MINUTE;

async function beginRound(platform: Platform, stored: StoredWatch, before: State): Promise<State> {
  const watch = watchOf(stored);
  const startedAt = platform.now();
  const searching = isDiscoveryDue(stored, before, startedAt);
  const state = searching ? withoutLostShops(before, startedAt) : before;
  const { found, problem } = searching ? await findCandidates(platform, watch) : { found: [], problem: undefined };
  const discovery = searching ? { at: startedAt, problem } : state.discovery;
  return { ...state, discovery, round: { startedAt, pending: pagesToVisit(watch, state, found) } };
}

function record(
  state: State,
  page: Candidate,
  seen: Exclude<Visit, { kind: "later" }>,
  at: number,
  effects: Effect[],
): State {
  const known = state.shops.find(({ url }) => url === page.url);
  if (seen.kind === "read") {
    const { shop, point } = afterReading(known ?? { ...page, rating: seen.rating }, seen.reading, at);
    if (point) effects.push({ series: { url: page.url, points: [point] } });
    return seat(state, shop);
  }
  if (seen.kind === "other") {
    if (known?.last) return seat(state, { ...known, trouble: `the page now shows ${seen.reason}` });
    const shops = state.shops.filter((shop) => shop !== known);
    return reject({ ...state, shops }, { ...page, title: seen.title ?? page.title, reason: seen.reason });
  }
  if (known || page.origin === "given")
    return seat(state, { ...(known ?? page), trouble: seen.reason, unconfirmed: undefined });
  return reject(state, { ...page, reason: `it could not be read: ${seen.reason}` });
}

/** Looks at the next few pages of a round. `after` is set when all of them have to wait for their hosts. */
async function advance(
  platform: Platform,
  watch: PriceWatch,
  before: State,
): Promise<{ state: State; effects: Effect[]; after?: number }> {
  const { startedAt, pending } = before.round!;
  const pages = pending.slice(0, PAGES_AT_ONCE);
  const visits = await Promise.all(
    pages.map((page) =>
      visit(
        platform,
        watch,
        page,
        before.shops.find(({ url }) => url === page.url),
        startedAt,
      ),
    ),
  );
  const effects: Effect[] = [];
  const postponed: [Candidate, number][] = [];
  let state = before;
  for (const [index, seen] of visits.entries()) {
    const page = pages[index]!;
    if (seen.kind === "later" && seen.after < platform.now() + LONGEST_WAIT_MS) postponed.push([page, seen.after]);
    else
      state = record(
        state,
        page,
        seen.kind === "later" ? { kind: "unread", reason: "the site asked for a pause" } : seen,
        platform.now(),
        effects,
      );
  }
  const round = { startedAt, pending: [...pending.slice(PAGES_AT_ONCE), ...postponed.map(([page]) => page)] };
  const stuck = postponed.length > 0 && postponed.length === pages.length;
  return {
    state: { ...state, round },
    effects,
    after: stuck ? Math.min(...postponed.map(([, after]) => after)) : undefined,
  };
}

async function endRound(
  platform: Platform,
  watch: PriceWatch,
  { round, ...visited }: State,
): Promise<{ state: State; effects: Effect[] }> {
  const screened = screenNewcomers(visited);
  const { triggers, state } = decideAlerts(watch, {
    ...screened,
    conversion: await conversionFor(platform, watch, screened),
  });
  const at = platform.now();
  return {
    state: { ...state, checked: { startedAt: round!.startedAt, at, alerts: sentencesOf(triggers) } },
    effects: triggers.length > 0 ? [{ alert: alertOf(watch, triggers, rankedOffers(state), at) }] : [],
  };
}

/** The paper's price watcher: it searches, has the pages rated, monitors the shops and reports on them as one. */
export const priceTask: Task<State, Effect> = {
  ...PRICE_CHECK,
  async run(turn, platform) {
    const stored = await findPriceWatch(platform, turn.id);
    if (!stored) return void (await turn.commit(undefined));
    const watch = watchOf(stored);
    let state = currentState(watch, turn.state);
    if (!state.round) state = await beginRound(platform, stored, state);
    while (state.round!.pending.length > 0) {
      const step = await advance(platform, watch, state);
      state = step.state;
      await turn.commit(state, step.effects);
      if (step.after) return step.after;
      const outOfTime = platform.now() > turn.deadline || platform.process.stopping.aborted;
      if (outOfTime && state.round!.pending.length > 0) return platform.now();
    }
    const ended = await endRound(platform, watch, state);
    await turn.commit(ended.state, ended.effects);
    const next = nextRun(scheduleOf(watch), platform.now(), watch.name);
    return state.shops.some(({ unconfirmed }) => unconfirmed)
      ? Math.min(next, platform.now() + CONFIRM_AFTER_MS)
      : next;
  },
  async deliver(effects, platform, name) {
    await Promise.all(
      effects.map((effect) =>
        "alert" in effect ? raiseAlerts(platform, [effect.alert]) : addPoints(platform, name, effect.series),
      ),
    );
  },
};
