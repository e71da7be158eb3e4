import type { Health } from "../monitor/health.ts";
import { describeSchedule } from "../monitor/schedule.ts";
import type { Platform } from "../ports/platform.ts";
import { decode } from "../ports/records.ts";
import { type TaskRecord, taskKey } from "../work/task.ts";
import { CHECK, type CheckState, healthOf, type ShownValue, taskIdOf } from "./check/state.ts";
import type { Watch } from "./definition.ts";

export interface WatchRow {
  name: string;
  url: string;
  /** `new` until its first check. */
  state: Health | "new";
  reason?: string;
  paused: boolean;
  schedule: string;
  checkedAt?: number;
  changedAt?: number;
  /** Absent while it is paused. */
  nextRunAt?: number;
  /** The first three, shortened. */
  values: Record<string, ShownValue>;
}

function rowOf(watch: Watch, { state, due, lease, failing }: TaskRecord<CheckState> = {}): WatchRow {
  const { name, url, paused } = watch;
  const health = (): Pick<WatchRow, "state" | "reason"> => {
    if (paused === "needs-login")
      return { state: "failing", reason: "a backup holds no login; add the watch again with its headers" };
    if (failing) return { state: "failing", reason: failing.reason };
    return state?.checkedAt ? healthOf(state) : { state: "new" };
  };
  return {
    name,
    url,
    ...health(),
    paused: paused !== undefined,
    schedule: describeSchedule(watch),
    checkedAt: state?.checkedAt,
    changedAt: state?.changedAt,
    nextRunAt: paused ? undefined : (due ?? lease?.due)?.at,
    values: state?.preview ?? {},
  };
}

export async function rowsOf({ table }: Platform, watches: Watch[]): Promise<WatchRow[]> {
  const records = await table.getMany(watches.map((watch) => taskKey(CHECK, taskIdOf(watch))));
  return watches.map((watch, at) => rowOf(watch, records[at] && decode(records[at].value)));
}
