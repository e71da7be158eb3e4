import { deliverNow } from "../../alert/raise.ts";
import type { Health } from "../../monitor/health.ts";
import { checkNow } from "../../monitor/monitor.ts";
import type { Platform } from "../../ports/platform.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import type { Job } from "../../work/job.ts";
import { readTask } from "../../work/task.ts";
import type { ShownValue } from "../compare/baseline.ts";
import type { Watch } from "../definition.ts";
import { fitted } from "../history/report.ts";
import { currentValues } from "../history/values.ts";
import { findWatch } from "../store.ts";
import { type CheckState, healthOf, taskIdOf } from "./state.ts";
import { checkTask, watchMonitor } from "./task.ts";

export interface CheckResult {
  name: string;
  state: Health;
  /** Why the state is not ok. */
  reason?: string;
  changed: boolean;
  /** While the page cannot be had, the last good ones. */
  values: Record<string, ShownValue>;
  alerts: { rule: string | null; message: string; items?: { title: string; url?: string }[] }[];
  /** Why a difference made no alert. */
  note?: string;
}

const AT_ONCE = 128;
const PER_STEP = 1000;
/** For the items in one page of results. */
const LISTED_BYTES = 2 * 2 ** 20;
/** Each may take two requests, and all must start within a fetch's patience. */
const PAGES_PER_PACED_HOST = 6;

async function checkWatch(platform: Platform, watch: Watch, askedAt: number): Promise<CheckResult> {
  const checked = await checkNow(platform, watchMonitor, taskIdOf(watch), askedAt);
  const state: Partial<CheckState> = (checked ?? (await readTask(platform, checkTask, taskIdOf(watch))))?.state ?? {};
  const versions = checked?.versions ?? [];
  return {
    name: watch.name,
    ...(checked ? healthOf(state) : { state: "blocked", reason: "the host may not be asked again yet" }),
    changed: versions.some(({ changed }) => changed),
    values: await currentValues(platform, watch.id, state),
    alerts: versions.flatMap(({ alerts }) =>
      alerts.map(({ rule, message, items }) => ({
        rule,
        message,
        items: items?.map(({ title, url }) => ({ title, url })),
      })),
    ),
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
    const results = await mapConcurrently(watches, AT_ONCE, (watch) => checkWatch(platform, watch, askedAt));
    const done = start + count;
    const bytes = LISTED_BYTES / results.filter(({ alerts }) => alerts.some(({ items }) => items)).length;
    if (done === names.length) await deliverNow(platform);
    return {
      results: results.map((result) => fitted(result, bytes)),
      next: done < names.length ? done : undefined,
      progress: { done, total: names.length },
    };
  },
};
