import { type Platform, perPlatform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { MINUTE } from "../text/duration.ts";

interface Heartbeat {
  process: string;
  at: number;
}

const HEARTBEAT: Key = { pk: "tick", sk: "last" };
const lastBeat = perPlatform(() => ({ at: 0 }));

/** Notes that this process keeps the schedule. It writes at most twice a minute, and says whether it did. */
export async function beat(platform: Platform): Promise<boolean> {
  const at = platform.now();
  if (at - lastBeat(platform).at < MINUTE / 2) return false;
  await writeRecord(platform.table, HEARTBEAT, { process: platform.process.id, at } satisfies Heartbeat);
  lastBeat(platform).at = at;
  return true;
}

/** False when no server or tick is running, so that nothing scheduled will happen. */
export async function isScheduleKept({ table, process, now }: Platform): Promise<boolean> {
  const last = await readRecord<Heartbeat>(table, HEARTBEAT);
  return last !== undefined && now() - last.at < 3 * MINUTE && !process.hasEnded(last.process);
}
