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
  entry: Due & { id: string },
): Promise<Outcome> {
  return entry.at > platform.now() + CLOCK_TOLERANCE_MS ? "early" : serve(platform, task, entry);
}

async function serve<State, Effect>(
  platform: Platform,
  task: Task<State, Effect>,
  { id, at, ticket }: Due & { id: string },
): Promise<Outcome> {
  const lease = new Lease(platform, task, id);
  try {
    const taken = await lease.take({ at, ticket });
    return taken === "taken" ? await play(platform, task, lease) : taken;
  } finally {
    lease.end();
  }
}

async function play<State, Effect>(
  platform: Platform,
  task: Task<State, Effect>,
  lease: Lease<State, Effect>,
): Promise<Outcome> {
  try {
    await lease.drain();
    await lease.release(await task.run(lease, platform));
    return "ran";
  } catch (error) {
    if (error instanceof LeaseLost) return "stale";
    const reason = reasonOf(error);
    platform.log("error", `${task.kind} failed: ${reason}`, { id: lease.id, stack: (error as Error).stack });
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

/**
 * Runs a turn in this process, so that `task` may be a variant made for the caller. It serves the task's listed entry
 * ahead of its time, which spares the writes of a wake-up. If the turn dies, it is redone only at that time.
 */
export async function runHere<State, Effect>(platform: Platform, task: Task<State, Effect>, id: string): Promise<void> {
  for (;;) {
    const record = await readTask(platform, task, id);
    const entry = record?.lease?.due ?? record?.due;
    if (!entry) await wake(platform, task, id, platform.now() + 2 * MINUTE);
    const outcome = entry && (await serve(platform, task, { id, ...entry }));
    if (outcome === "ran") return;
    if (outcome === "failed") throw new Error((await readTask(platform, task, id))?.failing?.reason);
    if (outcome === "busy") await sleep(25);
  }
}
