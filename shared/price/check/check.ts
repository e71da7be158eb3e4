import type { Alert } from "../../alert/alert.ts";
import { readIdentity } from "../../fetch/identity.ts";
import { type Failure, RETRY_MS, trackHealth } from "../../monitor/health.ts";
import type { Platform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import { rankedOffers } from "../compare/offers.ts";
import { conversionFor } from "../compare/rates.ts";
import { healthAlert, priceAlert } from "../compare/report.ts";
import { decideAlerts } from "../compare/triggers.ts";
import type { PriceWatch } from "../definition.ts";
import type { Series } from "../history.ts";
import { findCandidates, nextSearchOf } from "../shops/discover.ts";
import { pagesToVisit, putShop, reject, screenNewShops, withoutLostShops } from "../shops/shop-list.ts";
import { loginOwner, type StoredWatch, watchOf } from "../store.ts";
import { corrected, wasMisread, withCorrectedBaselines } from "./misreading.ts";
import { afterReading, hasFailed } from "./shop.ts";
import type { Candidate, State } from "./state.ts";
import { type Visit, visit } from "./visit.ts";

export type Effect = { alert: Alert } | { series: Series };

const PAGES_AT_ONCE = 12;
/** A host that asks for a longer pause counts as unread, so that it does not hold up the other shops' alerts. */
const LONGEST_WAIT_MS = MINUTE;
const ASKED_TO_WAIT = { kind: "unread", reason: "the site asked for a pause" } as const;

/** A check visits all of a product's shops, which may take several turns. */
export async function beginCheck(platform: Platform, stored: StoredWatch, before: State): Promise<State> {
  const watch = watchOf(stored);
  const startedAt = platform.now();
  const searching = (nextSearchOf(stored, before) ?? Number.POSITIVE_INFINITY) <= startedAt;
  const state = searching ? withoutLostShops(before, startedAt) : before;
  const { found, problem } = searching ? await findCandidates(platform, watch) : { found: [], problem: undefined };
  const discovery = searching ? { at: startedAt, problem } : state.discovery;
  return { ...state, discovery, progress: { startedAt, pending: pagesToVisit(watch, state, found) } };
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
    // Under the name that the user accepted, the page starts anew: the old price was perhaps another product's.
    const isRenamed = known?.turnedInto !== undefined && known.turnedInto === seen.reading.name;
    const before = known && !isRenamed ? known : { url: page.url, origin: page.origin, rating: seen.rating };
    const update = wasMisread(before, seen.reading) ? corrected : afterReading;
    const { shop, point } = update(before, seen.reading, at);
    if (point) effects.push({ series: { url: page.url, points: [point] } });
    return putShop(state, { ...shop, rendered: seen.rendered, redirectsTo: seen.redirectsTo });
  }
  if (seen.kind === "other") {
    const { reason, title = page.title, doubtful } = seen;
    if (known?.last) {
      const turnedInto = doubtful ? title : undefined;
      return putShop(state, { ...known, turnedInto, unconfirmed: undefined, problem: `the page now shows ${reason}` });
    }
    const shops = state.shops.filter((shop) => shop !== known);
    return reject({ ...state, shops }, { ...page, title, reason, doubtful: doubtful || undefined });
  }
  if (known || page.origin === "given")
    return putShop(state, { ...(known ?? page), problem: seen.reason, unconfirmed: undefined });
  return reject(state, { ...page, reason: `it could not be read: ${seen.reason}` });
}

/** Visits the next few pages. `after` is set when all of them have to wait for their hosts. */
export async function advance(
  platform: Platform,
  watch: PriceWatch,
  before: State,
): Promise<{ state: State; effects: Effect[]; after?: number }> {
  const { startedAt, pending } = before.progress!;
  const pages = pending.slice(0, PAGES_AT_ONCE);
  const known = new Map(before.shops.map((shop) => [shop.url, shop]));
  const identity = await readIdentity(platform, loginOwner(watch.name), watch.proxy);
  const visits = await Promise.all(
    pages.map((page) => visit(platform, watch, page, known.get(page.url), startedAt, identity)),
  );
  const effects: Effect[] = [];
  const postponed: [Candidate, number][] = [];
  let state = before;
  for (const [index, seen] of visits.entries()) {
    const page = pages[index]!;
    if (seen.kind === "later" && seen.after < platform.now() + LONGEST_WAIT_MS) postponed.push([page, seen.after]);
    else state = record(state, page, seen.kind === "later" ? ASKED_TO_WAIT : seen, platform.now(), effects);
  }
  const progress = { startedAt, pending: [...pending.slice(PAGES_AT_ONCE), ...postponed.map(([page]) => page)] };
  const stuck = postponed.length > 0 && postponed.length === pages.length;
  return {
    state: { ...state, progress },
    effects,
    after: stuck ? Math.min(...postponed.map(([, after]) => after)) : undefined,
  };
}

/** A check has failed when no shop answered. Having found none yet is no failure, nor is a page that waits for a yes. */
function failureOf({ shops, rejected, trouble }: State): Failure | undefined {
  if (!shops.every(hasFailed)) return undefined;
  const reasons = [
    ...shops.map(({ url, problem }) => `${new URL(url).host}: ${problem}`),
    ...rejected
      .filter(({ origin, doubtful }) => origin === "given" && !doubtful)
      .map(({ url, reason }) => `${new URL(url).host}: ${reason}`),
  ];
  return reasons.length > 0 ? { state: "failing", reason: [...new Set(reasons)].join("; ") } : trouble;
}

/** Compares the shops, and decides what to report. */
export async function endCheck(
  platform: Platform,
  watch: PriceWatch,
  { progress, ...visited }: State,
): Promise<{ state: State; effects: Effect[]; retryAt?: number }> {
  const screened = screenNewShops(visited);
  const conversion = await conversionFor(platform, watch, screened);
  const { triggers, state } = decideAlerts(watch, withCorrectedBaselines(watch, { ...screened, conversion }));
  const at = platform.now();
  const { trouble, alert, retryAt } = trackHealth(state.trouble, failureOf(state), at);
  const offers = rankedOffers(state);
  const alerts = [
    ...(alert ? [healthAlert(watch, trouble, offers, at)] : []),
    ...(triggers.length > 0 ? [priceAlert(watch, triggers, offers, at)] : []),
  ];
  const checked = { startedAt: progress!.startedAt, at, alerts: alerts.flatMap(({ message }) => message.split("\n")) };
  return {
    state: { ...state, trouble, checked },
    effects: alerts.map((alert) => ({ alert })),
    retryAt: state.shops.some(({ unconfirmed }) => unconfirmed) ? at + RETRY_MS : retryAt,
  };
}
