import type { Platform } from "../ports/platform.ts";
import { decode, scanItems } from "../ports/records.ts";
import { HOSTS } from "./host-lock.ts";
import { ROBOTS_FILES } from "./robots.ts";

/** Forgets hosts that nobody is asking, so that their records do not pile up. */
export async function sweepHosts({ table, now }: Platform): Promise<void> {
  for (const partition of [HOSTS, ROBOTS_FILES]) {
    for await (const item of scanItems(table, partition)) {
      if (decode<{ expiresAt: number }>(item.value).expiresAt < now()) await table.swap(item, undefined, item.version);
    }
  }
}
