import { Cookies } from "../../fetch/cookies.ts";
import { type Failure, type FetchedPage, failureOf } from "../../fetch/outcome.ts";
import { readRendering } from "../../fetch/rendering.ts";
import { fetchShared } from "../../fetch/shared-fetch.ts";
import type { Platform } from "../../ports/platform.ts";
import { computeJudged } from "../about/compute.ts";
import { copyOf } from "../check/read.ts";
import type { WatchDefinition } from "../definition.ts";
import { type Packed, readPart } from "../history/parts.ts";
import type { Notice } from "../history/report.ts";
import { listVersions } from "../history/versions.ts";
import { requestOf, type Separated } from "../login.ts";
import { acceptWatch } from "../save.ts";
import { type Rehearsal, type Rehearsed, rehearsalStep } from "./rehearsal.ts";

export interface Replay {
  /** How many stored pages the rules were run over. */
  versions: number;
  /** How many alerts they would have sent. */
  total: number;
  /** The latest of those. */
  alerts: (Notice & { version: number; at: number })[];
}

/** What a draft makes of the page as it is now, after the history. */
export interface DraftResult extends Rehearsal {
  name: string;
  replay: Replay;
}

const MAX_LISTED = 100;
/** As many as one step of a job has time for. */
const MAX_REPLAYED = 1000;

/** Runs the draft over the latest stored pages, oldest first, and gives the baseline that they leave. */
async function replayOver(
  platform: Platform,
  definition: WatchDefinition,
  watchId: string,
  replay: Replay,
): Promise<Packed | undefined> {
  const latest = await listVersions(platform, watchId, { limit: MAX_REPLAYED, descending: true });
  let baseline: Packed | undefined;
  for (const { version, at, page, parts } of latest.reverse()) {
    const body = await readPart(platform, watchId, parts?.page);
    if (!body) continue;
    const copy = { url: definition.url, type: page!.type, body, at };
    const rehearsed = await computeJudged(platform, rehearsalStep, {
      definition,
      page: copy,
      isStored: true,
      baseline,
    });
    if ("kind" in rehearsed) continue;
    const alerts = rehearsed.alerts.map((alert) => ({ ...alert, version, at }));
    baseline = rehearsed.baseline;
    replay.versions++;
    replay.total += alerts.length;
    replay.alerts = [...replay.alerts, ...alerts].slice(-MAX_LISTED);
  }
  return baseline;
}

/** Fetches a draft's page, rendered if a check's would be, and reads it. There is no `page` if that failed. */
export async function rehearseLive(
  platform: Platform,
  draft: Separated,
  baseline?: Packed,
): Promise<{ page?: FetchedPage; result: Rehearsed | Failure }> {
  const { definition } = draft;
  const options = { ...requestOf(draft), cookies: new Cookies() };
  const fetched = await fetchShared(platform, definition.url, options);
  if (fetched.kind !== "page") return { result: failureOf(fetched) };
  const reading = await readRendering(platform, fetched, options, (page) =>
    computeJudged(platform, rehearsalStep, { definition, page: copyOf(page), baseline }),
  );
  return reading.failure ? { result: failureOf(reading.failure) } : reading;
}

/** Replays a draft over the history of the watch with its name, then tries it on the page. Nothing is stored or sent. */
export async function testDraft(platform: Platform, draft: WatchDefinition): Promise<DraftResult> {
  const { definition, login, proxy, saved } = await acceptWatch(platform, draft);
  const replay: Replay = { versions: 0, total: 0, alerts: [] };
  const baseline = saved && (await replayOver(platform, definition, saved.id, replay));
  const result = { name: definition.name, values: {}, text: "", outcomes: [], alerts: [], replay };
  const { result: rehearsed } = await rehearseLive(platform, { definition, login, proxy }, baseline);
  if ("kind" in rehearsed) return { ...result, state: rehearsed.kind, reason: rehearsed.reason };
  const { baseline: _, needsScripts, ...rehearsal } = rehearsed;
  return { ...result, ...rehearsal };
}
