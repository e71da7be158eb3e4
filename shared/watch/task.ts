import type { Alert } from "../alert/alert.ts";
import { raiseAlerts } from "../alert/raise.ts";
import type { Task } from "../work/task.ts";
import { type Version, versionEntries } from "./history.ts";
import { nextRun } from "./schedule.ts";
import { CHECK, type CheckState, refOf, type WatchRef } from "./state.ts";
import { findWatch } from "./store.ts";

/** An entry of the history travels in the outbox with its alerts, so that neither can be lost without the other. */
interface Effect {
  version: Version;
  url: string;
  notify: string[];
}

function alertsOf({ name, id }: WatchRef, { version, url, notify }: Effect): Alert[] {
  const { at, changes, difference } = version;
  return version.alerts.map(({ rule, message, health }, index) => ({
    id: `watch-${id}-${version.version}-${index}`,
    at,
    source: { kind: "watch", name },
    subject: `${name}: ${message}`,
    message: rule ? `${message}\nRule: ${rule}` : message,
    url,
    ...(health !== "broken" && { changes, difference }),
    notify,
  }));
}

export const checkTask: Task<CheckState, Effect> = {
  ...CHECK,
  async run(turn, platform) {
    const { name, id } = refOf(turn.id);
    const watch = await findWatch(platform, name);
    if (watch?.id !== id) {
      await turn.commit(undefined);
      return undefined;
    }
    const asked = (watch.askedAt ?? 0) >= (turn.state?.checkedAt ?? 1);
    if (watch.paused && !asked) return undefined;
    // Most commands never check a watch, and start sooner without this code.
    const checked = await (await import("./check.ts")).check(platform, watch, turn.state);
    if (typeof checked === "number") return checked;
    const { url, notify } = watch;
    const effects = checked.versions.map((version) => ({ version, url, notify }));
    if (effects.length > 0) await turn.commit(checked.state, effects);
    else turn.keep(checked.state);
    return watch.paused ? undefined : Math.min(nextRun(watch, platform.now(), url), checked.retryAt ?? Infinity);
  },
  async deliver(effects, platform, taskId) {
    const watch = refOf(taskId);
    await platform.table.put(effects.flatMap(({ version }) => versionEntries(watch.id, version)));
    await raiseAlerts(
      platform,
      effects.flatMap((effect) => alertsOf(watch, effect)),
    );
  },
};
