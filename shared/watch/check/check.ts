import { Cookies } from "../../fetch/cookies.ts";
import { type Failure, type FetchedPage, failureOf } from "../../fetch/outcome.ts";
import { withProxyLogin } from "../../fetch/proxy.ts";
import { type RenderingOptions, readRendering } from "../../fetch/rendering.ts";
import { fetchShared, type SharedFetch } from "../../fetch/shared-fetch.ts";
import { trackHealth } from "../../monitor/health.ts";
import type { Platform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import { computeJudged } from "../about/compute.ts";
import { definitionOf, editOf, type Watch } from "../definition.ts";
import { newPart, type Packed, type Part, readPart } from "../history/parts.ts";
import { NO_CHANGE } from "../history/report.ts";
import { findVersion, type Version } from "../history/versions.ts";
import { ownerOf, readLogin, requestOf } from "../login.ts";
import { renderOf } from "../render.ts";
import { secretSettings } from "../secrets.ts";
import { type Examination, type Examined, examineStep, type NewVersion, pageDigest } from "./examine.ts";
import { copyOf } from "./read.ts";
import { type CheckState, healthOf } from "./state.ts";

/** What a check leaves to be committed. */
export interface Checked {
  state: CheckState;
  /** Entries for the history, with the alerts in them. */
  versions: Version[];
  /** When to look again, if sooner than the schedule says. */
  retryAt?: number;
}

function record({ state, versions }: Checked, entry: Partial<Version>): void {
  const version = ++state.version;
  versions.push({ ...NO_CHANGE, values: {}, version, at: state.checkedAt!, ...healthOf(state), ...entry });
}

/** Says in the history why a difference made no alert, once for each run of them. */
function passOver(checked: Checked, note: string): void {
  if (checked.state.note !== note) record(checked, { note });
  checked.state.note = note;
}

/** Enters in the history that the page stopped answering, or answers again. */
function noteHealth(checked: Checked, failure: Failure | undefined): void {
  const before = checked.state.trouble;
  const { trouble, alert, retryAt } = trackHealth(
    before,
    failure && { state: failure.kind, reason: failure.reason },
    checked.state.checkedAt!,
  );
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
  version: NewVersion,
  picture?: Buffer,
): Promise<void> {
  const { state } = checked;
  const { report, values, preview, problem, page, parts } = version;
  const write = async (packed: Packed): Promise<Part> => {
    const [part, chunks] = newPart(id, state.version + 1, packed);
    await platform.table.put(chunks);
    return part;
  };
  const [copy, baseline, previous, screenshot] = await Promise.all([
    write(parts.page),
    write(parts.baseline),
    parts.previous ? write(parts.previous) : state.baseline,
    picture && write(picture),
  ]);
  Object.assign(state, { baseline, problem, preview, note: undefined });
  if (report.changed) state.changedAt = state.checkedAt;
  record(checked, { ...report, values, page, parts: { page: copy, baseline, previous, screenshot } });
}

/** What a page is to be compared with, as it is stored. */
async function loadBaseline(platform: Platform, watch: Watch, state: CheckState): Promise<Omit<Examination, "page">> {
  const baseline = await readPart(platform, watch.id, state.baseline);
  const loaded = { definition: definitionOf(watch), baseline, wasRendered: state.rendered !== undefined };
  if (!state.baseline || state.revision === watch.revision) return loaded;
  if ((watch.askedSince ?? 0) > (state.revision ?? 0)) return { ...loaded, asksAnew: true };
  const { page, parts, at = 0 } = (await findVersion(platform, watch.id, state.baseline.version)) ?? {};
  const body = await readPart(platform, watch.id, parts?.page);
  return { ...loaded, earlier: body && { type: page!.type, at, body, lastDigest: state.digest } };
}

async function checkPage(
  platform: Platform,
  watch: Watch,
  checked: Checked,
  fetched: FetchedPage,
  options: RenderingOptions,
): Promise<void> {
  const { state } = checked;
  const served = pageDigest(fetched);
  if (served === state.digest && state.revision === watch.revision && !state.unsteady) {
    state.unconfirmed = undefined;
    return noteHealth(checked, undefined);
  }
  const stored = await loadBaseline(platform, watch, state);
  const {
    page,
    result: first,
    failure,
  } = await readRendering(platform, fetched, options, (copy) =>
    computeJudged(platform, examineStep, { ...stored, page: copyOf(copy) }),
  );
  if (failure?.kind === "later") {
    checked.retryAt = failure.after;
    return;
  }
  if (failure) return noteHealth(checked, failureOf(failure));
  // A site may end a session without a word, so whatever is new is looked at again after signing in.
  if (page.isOfOldSession && (first.kind !== "examined" || first.difference))
    return fetchAndCheck(platform, watch, checked, { ...options, session: { ...options.session!, renew: true } });
  if (first.kind !== "examined") return noteHealth(checked, first as Failure);
  const staysEmpty = first.needsScripts && page.scriptsAdded === "none" && renderOf(watch) === "auto";
  const { changed, alerts = [] } = first.version?.report ?? {};
  if (staysEmpty && state.baseline && (changed || alerts.length > 0))
    return noteHealth(checked, { kind: "failing", reason: "the site showed an empty shell" });
  noteHealth(checked, undefined);
  const digest = page === fetched ? served : pageDigest(page);
  const examination = { ...stored, page: copyOf(page) };
  const { difference } = first;
  let examined: Examined = first;
  if (difference && difference !== state.unconfirmed) {
    const again = await fetchShared(
      platform,
      watch.url,
      {
        ...options,
        render: page.scriptsAdded && "always",
        session: options.session && { ...options.session, renew: false },
      },
      page.at - 1,
    );
    const isNew = again.kind === "page" && pageDigest(again) !== digest;
    const second = isNew
      ? await computeJudged(platform, examineStep, { ...examination, again: { page: copyOf(again), difference } })
      : again;
    if (second.kind === "examined") examined = second;
    else if (second.kind !== "page" && second.kind !== "confirmed") {
      state.unconfirmed = difference;
      checked.retryAt = second.kind === "later" ? second.after : platform.now() + MINUTE;
      return passOver(checked, "A change was seen, but the second fetch failed. It waits for the next check.");
    }
    if (!examined.difference)
      passOver(checked, "What differed was gone on a second fetch, or differs on every request.");
  }
  const unsteady = examined !== first || undefined;
  const rendered = page.scriptsAdded && watch.url;
  Object.assign(state, { rendered, digest, revision: watch.revision, unsteady, unconfirmed: undefined });
  if (examined.version) await keep(platform, watch, checked, examined.version, page.screenshot);
}

async function fetchAndCheck(
  platform: Platform,
  watch: Watch,
  checked: Checked,
  options: RenderingOptions,
): Promise<void> {
  const fetched = await fetchShared(platform, watch.url, options);
  if (fetched.kind === "later") checked.retryAt = fetched.after;
  else if (fetched.kind !== "page") noteHealth(checked, fetched);
  else await checkPage(platform, watch, checked, fetched, options);
}

/** A site that negotiates would answer other headers with another page, which would look like a change. */
const NO_PREFERENCE = { accept: "*/*", "accept-language": "*" };

/** One check of a watch. It gives a time instead if the host may not be asked before then. */
export async function check(
  platform: Platform,
  watch: Watch,
  before: CheckState | undefined,
  since: number,
): Promise<Checked | number> {
  const checked: Checked = { state: { version: 0, ...before, checkedAt: platform.now() }, versions: [] };
  const headers = await readLogin(platform, watch);
  const proxy = await withProxyLogin(platform, ownerOf(watch.id), watch.proxy);
  if (!before?.baseline) checked.state.prefers = true;
  const login = { ...(!checked.state.prefers && NO_PREFERENCE), ...headers };
  const request = requestOf({ definition: watch, login, proxy });
  const options = {
    ...request,
    render: request.render === "auto" && before?.rendered === watch.url ? "always" : request.render,
    wasStatic: before?.baseline !== undefined,
    cookies: new Cookies(platform, ownerOf(watch.id)),
    session: { owner: ownerOf(watch.id), edition: editOf(watch) },
    screenshot: true,
  } as const;
  const fetched: SharedFetch = headers
    ? await fetchShared(platform, watch.url, options, since)
    : {
        kind: "failing",
        reason: `its login is not kept here; add the watch again with its ${secretSettings(watch).join(" and ")}`,
      };
  if (fetched.kind === "later") return fetched.after;
  if (fetched.kind !== "page") noteHealth(checked, fetched);
  else await checkPage(platform, watch, checked, fetched, options);
  // The next check shares no fetch that began before this, so it never sees this one's pages again.
  checked.state.checkedAt = platform.now();
  return checked;
}
