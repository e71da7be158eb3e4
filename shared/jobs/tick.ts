import type { Platform } from "../ports/platform.ts";
import { DAY } from "../text/duration.ts";
import { sendDue, wake } from "../work/due.ts";
import { beat } from "../work/heartbeat.ts";
import { readTask } from "../work/task.ts";
import { sweepTask } from "./housekeeping.ts";

/** Queues whatever is due by `until` or has stalled, and returns how many that was. */
export async function tick(platform: Platform, until: number): Promise<number> {
  if ((await beat(platform)) && !(await readTask(platform, sweepTask, "all"))) {
    await wake(platform, sweepTask, "all", platform.now() + DAY);
  }
  return sendDue(platform, until);
}
