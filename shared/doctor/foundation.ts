import { setTimeout as sleep } from "node:timers/promises";
import { requireBlob } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { QUEUE_NAMES } from "../ports/queue.ts";
import { newId, readRecord, writeRecord } from "../ports/records.ts";
import { SECOND } from "../text/duration.ts";
import { removeTask, wake } from "../work/due.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { readTask, type Task } from "../work/task.ts";
import { examine, type Finding, type Verdict } from "./finding.ts";

/** Time for a cold function to start, within what API Gateway waits. */
const PATIENCE_MS = 20 * SECOND;

const REMEDIES = {
  store: "Check the disk's space and rights, or that PostgreSQL is up. On AWS, deploy again to restore the roles.",
  queue: "Start a node with --role crawler. On AWS, read that function's log, and check the account's Lambda quota.",
  schedule: "Run vortal serve, or a node with --role crawler. On AWS, see stalled-tick in docs/runbook.md.",
};

/** One for each queue. A turn leaves no record, which is how it shows that it ran. */
export const probeTasks = QUEUE_NAMES.map(
  (queue): Task<never> => ({ kind: `doctor.${queue}`, queue, run: async () => undefined }),
);

async function checkStore({ table, blobs }: Platform): Promise<Verdict> {
  const id = newId();
  const [item, blob] = [{ pk: "doctor", sk: id }, `doctor/${id}`];
  await Promise.all([writeRecord(table, item, id), blobs.put(blob, Buffer.from(id))]);
  const read = await Promise.all([readRecord(table, item), requireBlob(blobs, blob).then(String)]);
  await Promise.all([table.delete([item]), blobs.delete([blob])]);
  if (read.some((text) => text !== id)) throw new Error("It gave back something other than what was written.");
  return { state: "ok", detail: "A record and a file were written, read and deleted." };
}

async function isServed(platform: Platform, probe: Task<never>): Promise<boolean> {
  const [id, deadline] = [newId(), platform.now() + PATIENCE_MS];
  await wake(platform, probe, id);
  while (await readTask(platform, probe, id)) {
    if (platform.now() > deadline) return removeTask(platform, probe, id).then(() => false);
    await sleep(100);
  }
  return true;
}

async function checkQueues(platform: Platform): Promise<Verdict> {
  const served = await Promise.all(probeTasks.map((probe) => isServed(platform, probe)));
  const silent = QUEUE_NAMES.filter((_, at) => !served[at]);
  if (silent.length > 0) throw new Error(`No worker took a task in ${PATIENCE_MS / SECOND} s: ${silent.join(", ")}.`);
  return { state: "ok", detail: `A task ran on each queue: ${QUEUE_NAMES.join(", ")}.` };
}

async function checkSchedule(platform: Platform): Promise<Verdict> {
  if (await isScheduleKept(platform)) return { state: "ok", detail: "It was looked at in the last three minutes." };
  throw new Error("Nothing keeps it, so no watch is checked and no topic refreshed.");
}

/** What every job needs, and so what a job cannot check. */
export async function checkFoundation(platform: Platform): Promise<Finding[]> {
  return [
    await examine("store", REMEDIES.store, () => checkStore(platform)),
    await examine("queue", REMEDIES.queue, () => checkQueues(platform)),
    await examine("schedule", REMEDIES.schedule, () => checkSchedule(platform)),
  ];
}
