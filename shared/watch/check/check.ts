import type { Login } from "../../fetch/login.ts";
import type { FetchedPage } from "../../fetch/outcome.ts";
import { fetchShared, type SharedFetch } from "../../fetch/shared-fetch.ts";
import { type Failure, trackHealth } from "../../monitor/health.ts";
import type { Platform } from "../../ports/platform.ts";
import { encode } from "../../ports/records.ts";
import { MINUTE } from "../../text/duration.ts";
import { type Memory, problemOf, recall, survey } from "../compare/comparison.ts";
import type { Watch } from "../definition.ts";
import { shownValues } from "../history/shown.ts";
import { packPart, readBaseline, type Version } from "../history/versions.ts";
import { readLogin } from "../login.ts";
import type { Reading } from "../read/reading.ts";
import { digestOf, pageDigest } from "./digest.ts";
import { judge, type Report } from "./evaluation.ts";
import { readFor } from "./extract.ts";
import { planOf } from "./plan.ts";
import { type CheckState, healthOf } from "./state.ts";

/** What a check leaves to be committed. */
export interface Checked {
  state: CheckState;
  /** Entries for the history, with the alerts in them. */
  versions: Version[];
  /** When to look again, if sooner than the schedule says. */
  retryAt?: number;
}

const PREVIEW_VALUES = 3;
const NOTHING: Report = { changed: false, changes: [], difference: [], outcomes: [], alerts: [], downloaded: false };

function record({ state, versions }: Checked, entry: Partial<Version>): void {
  const version = ++state.version;
  versions.push({ ...NOTHING, values: {}, version, at: state.checkedAt!, ...healthOf(state), ...entry });
}

/** Says in the history why a difference made no alert, once for each run of them. */
function passOver(checked: Checked, note: string): void {
  if (checked.state.note !== note) record(checked, { note });
  checked.state.note = note;
}

/** Enters in the history that the page stopped answering, or answers again. */
function noteHealth(checked: Checked, failure: Failure | undefined): void {
  const before = checked.state.trouble;
  const { trouble, alert, retryAt } = trackHealth(before, failure, checked.state.checkedAt!);
  checked.state.trouble = trouble;
  checked.retryAt = retryAt;
  if (!alert && trouble?.state === before?.state) return;
  const message = trouble
    ? `The watch is broken: its last ${trouble.checks} checks did not get the page (${trouble.reason})`
    : "Recovered: the page answers again";
  const note = trouble ? undefined : "The page answers again.";
  record(checked, { note, alerts: alert ? [{ rule: null, message, health: alert }] : [] });
}

/** Writes the page and the new baseline. They count once the state that names them is committed. */
async function keep(
  platform: Platform,
  { id }: Watch,
  checked: Checked,
  page: FetchedPage,
  memory: Memory,
  report: Report,
): Promise<void> {
  const { state } = checked;
  const pack = (bytes: Buffer): ReturnType<typeof packPart> => packPart(id, state.version + 1, bytes);
  const [[copy, copyChunks], [baseline, baselineChunks]] = await Promise.all([pack(page.body), pack(encode(memory))]);
  await platform.table.put([...copyChunks, ...baselineChunks]);
  const parts = { page: copy, baseline, previous: state.baseline };
  const preview = Object.entries(shownValues(memory, 40)).slice(0, PREVIEW_VALUES);
  Object.assign(state, { baseline, problem: problemOf(memory), note: undefined, preview: Object.fromEntries(preview) });
  if (report.changed) state.changedAt = state.checkedAt;
  record(checked, {
    ...report,
    values: shownValues(memory, 200),
    page: { type: page.type, size: page.body.length },
    parts,
  });
}

async function examine(
  platform: Platform,
  watch: Watch,
  login: Login,
  checked: Checked,
  page: FetchedPage,
  digest: string,
): Promise<void> {
  const { state } = checked;
  const { unconfirmed } = state;
  state.unconfirmed = undefined;
  if (digest === state.digest) return;
  const plan = await planOf(watch);
  const stored = await readBaseline(platform, watch.id, state.baseline);
  const old = recall(plan, stored);
  const first = await readFor(platform, plan, old, page, page.at);
  let seen = survey(plan, old, first);
  let kept: [FetchedPage, Reading] = [page, first];
  let conclusive = true;
  if (seen.differs) {
    const sighting = digestOf(JSON.stringify([plan.watchesText && first.text, first.values, first.faults]));
    const again =
      sighting === unconfirmed
        ? page
        : await fetchShared(platform, watch.url, { ...watch, headers: login }, page.at - 1);
    if (again.kind !== "page") {
      state.unconfirmed = sighting;
      checked.retryAt = again.kind === "later" ? again.after : platform.now() + MINUTE;
      return passOver(checked, "A change was seen, but the second fetch failed. It waits for the next check.");
    }
    conclusive = pageDigest(again, watch) === digest;
    if (!conclusive) {
      const second = await readFor(platform, plan, old, again, again.at);
      seen = survey(plan, old, first, second);
      if (!plan.watchesText) kept = [again, second];
    }
    if (!seen.differs) passOver(checked, "What differed was gone on a second fetch, or differs on every request.");
  }
  state.digest = conclusive ? digest : undefined;
  const verdict = judge(plan, old, seen, kept[1]);
  if (verdict) return keep(platform, watch, checked, kept[0], verdict.memory, verdict.report);
  // An edit may have taken away a value, and its problem with it.
  const edited = JSON.stringify([stored?.sources, stored?.problems]) !== JSON.stringify([old.sources, old.problems]);
  if (edited) await keep(platform, watch, checked, page, old, { ...NOTHING, note: "The watch was edited." });
}

/** One check of a watch. It gives a time instead if the host may not be asked before then. */
export async function check(
  platform: Platform,
  watch: Watch,
  before: CheckState | undefined,
  since: number,
): Promise<Checked | number> {
  const now = platform.now();
  const login = await readLogin(platform, watch);
  const look: SharedFetch = login
    ? await fetchShared(platform, watch.url, { ...watch, headers: login }, since)
    : { kind: "failing", reason: "its login is not kept here; add the watch again with its headers" };
  if (look.kind === "later") return look.after;
  const checked: Checked = { state: { version: 0, ...before, checkedAt: now }, versions: [] };
  noteHealth(checked, look.kind === "page" ? undefined : { state: look.kind, reason: look.reason });
  if (look.kind === "page") await examine(platform, watch, login!, checked, look, pageDigest(look, watch));
  // The next check shares no fetch that began before this, so it never sees this one's pages again.
  checked.state.checkedAt = platform.now();
  return checked;
}
