import * as z from "zod";
import type { TaskRecord } from "../work/task.ts";
import { type Failure, HEALTHS } from "./health.ts";
import type { Pausable } from "./monitor.ts";
import { describeSchedule, type Schedule } from "./schedule.ts";

export const statusSchema = z.object({
  state: z.enum([...HEALTHS, "new"]).describe("`new` until its first check"),
  reason: z.string().optional().describe("Why the state is not ok"),
  paused: z.boolean(),
  schedule: z.string(),
  checkedAt: z.number().optional(),
  nextRunAt: z.number().optional().describe("Absent while it is paused"),
});
export type Status = z.output<typeof statusSchema>;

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
