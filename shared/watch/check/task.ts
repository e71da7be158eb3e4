import type { Alert } from "../../alert/alert.ts";
import { raiseAlerts } from "../../alert/raise.ts";
import { SHARED_MS } from "../../fetch/shared-fetch.ts";
import { nextRun } from "../../monitor/schedule.ts";
import type { Platform } from "../../ports/platform.ts";
import type { Task, Turn } from "../../work/task.ts";
import type { Watch } from "../definition.ts";
import { type Version, versionEntries } from "../history/versions.ts";
import { findWatch } from "../store.ts";
import type { Checked } from "./check.ts";
import { CHECK, type CheckState, refOf, type WatchRef } from "./state.ts";

/** An entry of the history travels in the outbox with its alerts, so that neither can be lost without the other. */
interface Effect {
  version: Version;
  url: string;
  notify: string[];
}

let checking: Promise<typeof import("./check.ts")> | undefined;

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

/** Makes a turn's check and leaves it to be stored. It shares no fetch that began before `since`. */
export async function checkInTurn(
  turn: Turn<CheckState, Effect>,
  platform: Platform,
  watch: Watch,
  since: number,
): Promise<{ checked?: Checked; nextAt: number | undefined }> {
  // Most commands never check a watch, and start sooner without this code.
  checking ??= import("./check.ts");
  const checked = await (await checking).check(platform, watch, turn.state, since);
  if (typeof checked === "number") return { nextAt: checked };
  const { url, notify } = watch;
  const effects = checked.versions.map((version) => ({ version, url, notify }));
  if (effects.length > 0) await turn.commit(checked.state, effects);
  else turn.keep(checked.state);
  return { checked, nextAt: Math.min(nextRun(watch, platform.now(), url), checked.retryAt ?? Infinity) };
}

export const checkTask: Task<CheckState, Effect> = {
  ...CHECK,
  async run(turn, platform) {
    const { name, id } = refOf(turn.id);
    const watch = await findWatch(platform, name);
    if (watch?.id !== id) await turn.commit(undefined);
    if (watch?.id !== id || watch.paused) return undefined;
    const since = Math.max(platform.now() - SHARED_MS, turn.state?.checkedAt ?? 0);
    return (await checkInTurn(turn, platform, watch, since)).nextAt;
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
