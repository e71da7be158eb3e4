import type { Alert } from "../../alert/alert.ts";
import type { Platform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import { rankedOffers } from "../compare/offers.ts";
import { conversionFor } from "../compare/rates.ts";
import { alertOf } from "../compare/report.ts";
import { decideAlerts, sentencesOf } from "../compare/triggers.ts";
import type { PriceWatch } from "../definition.ts";
import type { Series } from "../history.ts";
import { findCandidates, isDiscoveryDue } from "../shops/discover.ts";
import { pagesToVisit, reject, screenNewcomers, seat, withoutLostShops } from "../shops/roster.ts";
import { type StoredWatch, watchOf } from "../store.ts";
import { afterReading } from "./shop.ts";
import type { Candidate, State } from "./state.ts";
import { type Visit, visit } from "./visit.ts";

export type Effect = { alert: Alert } | { series: Series };

const PAGES_AT_ONCE = 12;
/** A host that asks for a longer pause counts as unread, so that it does not hold up the other shops' news. */
const LONGEST_WAIT_MS = MINUTE;
const PAUSED = { kind: "unread", reason: "the site asked for a pause" } as const;

/** A round is one check of all of a product's shops. It may take several turns. */
export async function beginRound(platform: Platform, stored: StoredWatch, before: State): Promise<State> {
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
export async function advance(
  platform: Platform,
  watch: PriceWatch,
  before: State,
): Promise<{ state: State; effects: Effect[]; after?: number }> {
  const { startedAt, pending } = before.round!;
  const pages = pending.slice(0, PAGES_AT_ONCE);
  const known = new Map(before.shops.map((shop) => [shop.url, shop]));
  const visits = await Promise.all(pages.map((page) => visit(platform, watch, page, known.get(page.url), startedAt)));
  const effects: Effect[] = [];
  const postponed: [Candidate, number][] = [];
  let state = before;
  for (const [index, seen] of visits.entries()) {
    const page = pages[index]!;
    if (seen.kind === "later" && seen.after < platform.now() + LONGEST_WAIT_MS) postponed.push([page, seen.after]);
    else state = record(state, page, seen.kind === "later" ? PAUSED : seen, platform.now(), effects);
  }
  const round = { startedAt, pending: [...pending.slice(PAGES_AT_ONCE), ...postponed.map(([page]) => page)] };
  const stuck = postponed.length > 0 && postponed.length === pages.length;
  return {
    state: { ...state, round },
    effects,
    after: stuck ? Math.min(...postponed.map(([, after]) => after)) : undefined,
  };
}

export async function endRound(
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
