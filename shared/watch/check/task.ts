import type { Alert } from "../../alert/alert.ts";
import { SHARED_MS } from "../../fetch/shared-fetch.ts";
import { type Monitor, monitorTask } from "../../monitor/monitor.ts";
import { nextRun } from "../../monitor/schedule.ts";
import type { Task } from "../../work/task.ts";
import type { Watch } from "../definition.ts";
import { fitted } from "../history/report.ts";
import { type Version, versionEntries } from "../history/versions.ts";
import { findWatch } from "../store.ts";
import type { Checked } from "./check.ts";
import { CHECK, type CheckState, refOf } from "./state.ts";

interface Effect {
  version: Version;
  url: string;
  notify: string[];
}

let checking: Promise<typeof import("./check.ts")> | undefined;

function alertsOf({ version, url, notify }: Effect, taskId: string): Alert[] {
  const { name, id } = refOf(taskId);
  const { at, changes, difference } = version;
  return version.alerts.map(({ rule, message, health, ...listed }, index) => ({
    id: `watch-${id}-${version.version}-${index}`,
    at,
    source: { kind: "watch", name },
    subject: `${name}: ${message}`,
    message: rule ? `${message}\nRule: ${rule}` : message,
    url,
    ...(health !== "broken" && {
      changes,
      difference: listed.items ? listed.difference : difference,
      items: listed.items,
    }),
    notify,
  }));
}

export const watchMonitor: Monitor<Watch, CheckState, Effect, Checked> = {
  ...CHECK,
  async find(platform, taskId) {
    const { name, id } = refOf(taskId);
    const watch = await findWatch(platform, name);
    return watch?.id === id ? watch : undefined;
  },
  nextRun: (watch, now) => nextRun(watch, now, watch.url),
  async check(turn, platform, watch, askedAt) {
    const since = askedAt ?? Math.max(platform.now() - SHARED_MS, turn.state?.checkedAt ?? 0);
    // Most commands never check a watch, and start sooner without this code.
    checking ??= import("./check.ts");
    const checked = await (await checking).check(platform, watch, turn.state, since);
    if (typeof checked === "number") return checked;
    const effects = checked.versions.map((version) => ({
      version: fitted(version),
      url: watch.url,
      notify: watch.notify,
    }));
    if (effects.length > 0) await turn.commit(checked.state, effects);
    else turn.keep(checked.state);
    return checked;
  },
  writeHistory: ({ table }, taskId, effects) =>
    table.put(effects.flatMap(({ version }) => versionEntries(refOf(taskId).id, version))),
  alertsOf,
};

export const checkTask: Task<CheckState, Effect> = monitorTask(watchMonitor);
