import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "../ports/platform.ts";
import { MINUTE, SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { wake } from "./due.ts";
import { Lease, LeaseLost } from "./lease.ts";
import { type Due, readTask, type Task } from "./task.ts";

/** `early` and `busy` ask for the message again later. After `failed`, the task is already listed for a retry. */
export type Outcome = "ran" | "failed" | "early" | "busy" | "stale";

/** Timers and the clocks of two machines disagree a little. */
const CLOCK_TOLERANCE_MS = 50;
const LONGEST_RETRY_MS = 15 * MINUTE;

/** Runs one turn of a task for an entry of the due list. Safe to call twice, late or at once in two places. */
export async function runTask<State, Effect>(
  platform: Platform,
  task: Task<State, Effect>,
  { id, at, ticket }: Due & { id: string },
): Promise<Outcome> {
  if (at > platform.now() + CLOCK_TOLERANCE_MS) return "early";
  const lease = new Lease(platform, task, id);
  const taken = await lease.take({ at, ticket });
  if (taken !== "taken") return taken;
  try {
    await lease.drain();
    await lease.release(await task.run(lease, platform));
    return "ran";
  } catch (error) {
    if (error instanceof LeaseLost) return "stale";
    const reason = reasonOf(error);
    platform.log("error", `${task.kind} failed: ${reason}`, { id, stack: (error as Error).stack });
    const retryAt = platform.now() + Math.min(SECOND * 2 ** lease.failures, LONGEST_RETRY_MS);
    await lease.release(retryAt, reason).catch((again: unknown) => {
      if (!(again instanceof LeaseLost)) throw again;
    });
    return "failed";
  }
}

/** Returns once a turn that began after this call has ended, running it here unless another worker is quicker. */
export async function runNow<State, Effect>(platform: Platform, task: Task<State, Effect>, id: string): Promise<void> {
  await wake(platform, task, id);
  let record = await readTask(platform, task, id);
  const entry = record?.due && record.due.at <= platform.now() ? record.due : record?.lease?.due;
  if (!entry) return;
  while ((await runTask(platform, task, { id, ...entry })) === "busy") await sleep(25);
  record = await readTask(platform, task, id);
  if (record?.failing) throw new Error(record.failing.reason);
}
