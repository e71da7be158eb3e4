import type { TaskRecord } from "../work/task.ts";
import type { Failure, Health } from "./health.ts";
import type { Pausable } from "./monitor.ts";
import { describeSchedule, type Schedule } from "./schedule.ts";

export interface Status {
  /** `new` until its first check. */
  state: Health | "new";
  /** Why the state is not ok. */
  reason?: string;
  paused: boolean;
  schedule: string;
  checkedAt?: number;
  /** Absent while it is paused. */
  nextRunAt?: number;
}

/** How a monitor is doing, from its task's record and what its last check found. */
export function statusOf(
  watched: Schedule & Pausable,
  { due, lease, failing }: TaskRecord,
  checkedAt: number | undefined,
  failure: Failure | undefined,
): Status {
  const wrong: Failure | undefined = failing ? { state: "failing", reason: failing.reason } : failure;
  return {
    state: wrong?.state ?? (checkedAt ? "ok" : "new"),
    reason: wrong?.reason,
    paused: watched.paused !== undefined,
    schedule: describeSchedule(watched),
    checkedAt,
    nextRunAt: watched.paused ? undefined : (due ?? lease?.due)?.at,
  };
}
