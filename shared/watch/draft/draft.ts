import { clip } from "../../alert/alert.ts";
import { failureOf } from "../../fetch/outcome.ts";
import { fetchShared } from "../../fetch/shared-fetch.ts";
import type { Health } from "../../monitor/health.ts";
import type { RawPage } from "../../page/read.ts";
import type { Platform } from "../../ports/platform.ts";
import { judge, type Notice, type Outcome, type Report } from "../check/evaluation.ts";
import { readFor } from "../check/extract.ts";
import { type Plan, planOf } from "../check/plan.ts";
import type { ShownValue } from "../check/state.ts";
import { type Memory, problemOf, recall, survey } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import { shownValues } from "../history/shown.ts";
import { listVersions, readPart } from "../history/versions.ts";
import type { Reading } from "../read/reading.ts";
import { acceptWatch } from "../save.ts";

export interface Replay {
  /** How many stored pages the rules were run over. */
  versions: number;
  /** How many alerts they would have sent. */
  total: number;
  /** The latest of those. */
  alerts: (Notice & { version: number; at: number })[];
}

export interface DraftResult {
  name: string;
  state: Health;
  reason?: string;
  values: Record<string, ShownValue>;
  /** The page's text, as patterns see it. */
  text: string;
  /** What each rule makes of the page as it is now, after the history. */
  outcomes: Outcome[];
  alerts: Notice[];
  replay: Replay;
}

const MAX_TEXT = 200_000;
const MAX_LISTED = 100;
/** As many as one step of a job has time for. */
const MAX_REPLAYED = 1000;

async function rehearse(
  platform: Platform,
  plan: Plan,
  memory: Memory | undefined,
  page: RawPage,
  at: number,
): Promise<{ memory: Memory; report?: Report; reading: Reading }> {
  const old = recall(plan, memory);
  const reading = await readFor(platform, plan, old, page, at);
  return { memory: old, ...judge(plan, old, survey(plan, old, reading), reading), reading };
}

/** Runs the draft over the latest stored pages, oldest first, and gives the baseline that they leave. */
async function replayOver(
  platform: Platform,
  plan: Plan,
  watchId: string,
  replay: Replay,
): Promise<Memory | undefined> {
  const latest = await listVersions(platform, watchId, { limit: MAX_REPLAYED, descending: true });
  let memory: Memory | undefined;
  for (const { version, at, page, parts } of latest.reverse()) {
    const body = await readPart(platform, watchId, parts?.page);
    if (!body) continue;
    const rehearsed = await rehearse(platform, plan, memory, { url: "", type: page!.type, body }, at);
    const alerts = (rehearsed.report?.alerts ?? []).map((alert) => ({ ...alert, version, at }));
    memory = rehearsed.memory;
    replay.versions++;
    replay.total += alerts.length;
    replay.alerts = [...replay.alerts, ...alerts].slice(-MAX_LISTED);
  }
  return memory;
}

/** Replays a draft over the history of the watch with its name, then tries it on the page. Nothing is stored or sent. */
export async function testDraft(platform: Platform, draft: WatchDefinition): Promise<DraftResult> {
  const { definition, login, saved } = await acceptWatch(platform, draft);
  const plan = await planOf(definition);
  const replay: Replay = { versions: 0, total: 0, alerts: [] };
  const replayed = saved && (await replayOver(platform, plan, saved.id, replay));
  const result = { name: definition.name, values: {}, text: "", outcomes: [], alerts: [], replay };
  const look = await fetchShared(platform, definition.url, { ...definition, headers: login });
  if (look.kind !== "page") return { ...result, state: failureOf(look).kind, reason: look.reason };
  const { memory, report, reading } = await rehearse(platform, plan, replayed, look, look.at);
  return {
    ...result,
    ...(problemOf(memory) ?? { state: "ok" }),
    values: shownValues(memory, 10_000),
    text: clip(reading.text, MAX_TEXT),
    outcomes: report?.outcomes ?? [],
    alerts: report?.alerts ?? [],
  };
}
