import type { Platform } from "../ports/platform.ts";
import { decode, scanItems } from "../ports/records.ts";
import { HOSTS } from "./host-lock.ts";
import { deleteLogins } from "./login.ts";
import { ROBOTS_FILES } from "./robots.ts";
import { SOURCE_LOGINS } from "./source.ts";

/** Forgets hosts that nobody is asking, and the passwords of sources whose jobs have expired. */
export async function sweep(platform: Platform): Promise<void> {
  for (const partition of [HOSTS, ROBOTS_FILES, SOURCE_LOGINS]) {
    for await (const item of scanItems(platform.table, partition)) {
      if (decode<{ expiresAt: number }>(item.value).expiresAt >= platform.now()) continue;
      if (partition === SOURCE_LOGINS) await deleteLogins(platform, item.sk);
      await platform.table.swap(item, undefined, item.version);
    }
  }
}
