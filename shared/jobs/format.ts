import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "../ports/platform.ts";
import { updateRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { SECOND } from "../text/duration.ts";
import { wake } from "../work/due.ts";
import { deleteAllJobs } from "../work/job.ts";
import { runHere } from "../work/run.ts";
import type { Task } from "../work/task.ts";
import { allHandlers } from "./registry.ts";

/** Raised whenever stored data changes in a way that an older release would misread. */
export const STORE_FORMAT = 2;

const STAMP: Key = { pk: "store", sk: "format" };
/** Less than API Gateway waits for a reply. */
const PATIENCE_MS = 20 * SECOND;

/** Whether the store needs no upgrade. Stamps a new one, and throws for one that a newer release has written. */
export async function isCurrent({ table }: Platform): Promise<boolean> {
  const format = await updateRecord<number, number>(table, STAMP, (stamp) => stamp ?? STORE_FORMAT);
  if (format <= STORE_FORMAT) return format === STORE_FORMAT;
  throw new Error(
    `This store has format ${format}, and this release reads up to ${STORE_FORMAT}. Upgrade Vortal to open it.`,
  );
}

export const upgradeTask: Task<never> = {
  kind: "upgrade",
  queue: "job",
  async run(_, platform) {
    if (await isCurrent(platform)) return undefined;
    // Their inputs have other shapes, and their results may hold passwords. A job lasts only a day in any case.
    await deleteAllJobs(platform);
    await platform.secrets.upgrade?.();
    for (const handlers of await allHandlers()) await handlers.upgrade?.(platform);
    // Stamped last, so that an upgrade which is cut short runs again.
    await writeRecord(platform.table, STAMP, STORE_FORMAT);
    return undefined;
  },
};

/** Brings an older store to this release's format. */
export async function upgradeStore(platform: Platform): Promise<void> {
  if (!(await isCurrent(platform))) await runHere(platform, upgradeTask, "store");
}

/** For a caller without the rights or the time to upgrade: has a worker do it. Says whether it had to wait. */
export async function awaitUpgrade(platform: Platform): Promise<boolean> {
  if (await isCurrent(platform)) return false;
  await wake(platform, upgradeTask, "store");
  for (const deadline = platform.now() + PATIENCE_MS; !(await isCurrent(platform)); await sleep(SECOND / 4)) {
    if (platform.now() > deadline) throw new Error("The store is being upgraded. Try again in a minute.");
  }
  return true;
}
