import { deliverNow } from "../alert/raise.ts";
import type { Platform } from "../ports/platform.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { Job } from "../work/job.ts";
import { runNow } from "../work/run.ts";
import { readTask } from "../work/task.ts";
import type { Watch } from "./definition.ts";
import { listVersions, readBaseline } from "./history.ts";
import { whyUnseen } from "./look.ts";
import { shownValues } from "./shown.ts";
import { type CheckState, type Health, healthOf, type ShownValue, taskIdOf } from "./state.ts";
import { findWatch, updateWatch } from "./store.ts";
import { checkTask } from "./task.ts";

export interface CheckResult {
  name: string;
  state: Health;
  /** Why the state is not ok. */
  reason?: string;
  changed: boolean;
  /** While the page cannot be had, the last good ones. */
  values: Record<string, ShownValue>;
  alerts: { rule: string | null; message: string }[];
  /** Why a difference made no alert. */
  note?: string;
}

const AT_ONCE = 64;
const PER_STEP = 256;
/** Each may take two requests, and all must start within a fetch's patience. */
const PAGES_PER_PACED_HOST = 6;

async function checkNow(platform: Platform, watch: Watch, askedAt: number): Promise<CheckResult> {
  const stateNow = async (): Promise<CheckState> =>
    (await readTask(platform, checkTask, taskIdOf(watch)))?.state ?? { version: 0 };
  const before = await stateNow();
  await updateWatch(platform, watch, (current) => ({ ...current, askedAt: Math.max(askedAt, before.checkedAt ?? 0) }));
  await runNow(platform, checkTask, taskIdOf(watch));
  const after = await stateNow();
  const versions =
    after.version > before.version ? await listVersions(platform, watch.id, { from: before.version + 1 }) : [];
  const baseline =
    Object.keys(after.preview ?? {}).length > 0 && (await readBaseline(platform, watch.id, after.baseline));
  const postponed = after.checkedAt === before.checkedAt;
  return {
    name: watch.name,
    ...(postponed ? whyUnseen({ kind: "later", after: askedAt }) : healthOf(after)),
    changed: versions.some(({ changed }) => changed),
    values: baseline ? shownValues(baseline) : {},
    alerts: versions.flatMap(({ alerts }) => alerts.map(({ rule, message }) => ({ rule, message }))),
    note: versions.at(-1)?.note,
  };
}

/** How many of the watches one step can check without outwaiting a host's pace. */
function fitting(watches: (Watch | undefined)[], { config }: Platform): number {
  const pagesByHost = new Map<string, Set<string>>();
  const excess = watches.findIndex((watch) => {
    if (!watch || config.delayMs === 0) return false;
    const { hostname } = new URL(watch.url);
    const pages = (pagesByHost.get(hostname) ?? new Set()).add(watch.url);
    return pagesByHost.set(hostname, pages) && pages.size > PAGES_PER_PACED_HOST;
  });
  return excess < 0 ? watches.length : excess;
}

/** Checks watches now, and sends what is due before it ends. */
export const checkJob: Job<{ names: string[]; askedAt: number }, CheckResult, number> = {
  name: "watch.check-now",
  async step({ names, askedAt }, platform, start = 0) {
    const found = await mapConcurrently(names.slice(start, start + PER_STEP), AT_ONCE, (name) =>
      findWatch(platform, name),
    );
    const count = fitting(found, platform);
    const watches = found.slice(0, count).filter((watch) => watch !== undefined);
    const results = await mapConcurrently(watches, AT_ONCE, (watch) => checkNow(platform, watch, askedAt));
    const done = start + count;
    if (done === names.length) await deliverNow(platform);
    return { results, next: done < names.length ? done : undefined, progress: { done, total: names.length } };
  },
};
