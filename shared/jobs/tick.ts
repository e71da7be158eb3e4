import type { Platform } from "../ports/platform.ts";
import { sendDue } from "../work/due.ts";
import { beat } from "../work/heartbeat.ts";
import { nextSweep } from "./housekeeping.ts";

/** Queues whatever is due by `until` or has stalled, and returns how many that was. */
export async function tick(platform: Platform, until: number): Promise<number> {
  if (await beat(platform)) await nextSweep(platform);
  return sendDue(platform, until);
}
