import type { Platform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";

const ASKED: Key = { pk: "alert/settings", sk: "digest-asked" };

/** Gives, for a time, when the digest after it goes out. */
export async function clockOf({ at, timezone }: { at: string; timezone: string }): Promise<(after: number) => number> {
  const { Cron } = await import("croner");
  const [hour, minute] = at.split(":").map(Number);
  const daily = new Cron(`${minute} ${hour} * * *`, { timezone });
  return (after) => daily.nextRun(new Date(after))!.getTime();
}

/** Ends the wait of what has been gathered by now. */
export const askForDigest = (platform: Platform): Promise<void> => writeRecord(platform.table, ASKED, platform.now());

export const digestAskedAt = async ({ table }: Platform): Promise<number> =>
  (await readRecord<number>(table, ASKED)) ?? 0;
