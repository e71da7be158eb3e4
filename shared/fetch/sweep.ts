import type { Platform } from "../ports/platform.ts";
import { decode, scanItems } from "../ports/records.ts";
import { COOKIES } from "./cookies.ts";
import { HOSTS } from "./host-lock.ts";
import { deleteIdentity } from "./identity.ts";
import { JOB_LOGINS } from "./login.ts";
import { ROBOTS_FILES } from "./robots.ts";
import { SCRIPTED_HOSTS } from "./scripted-hosts.ts";

/** Forgets hosts that nobody is asking, old cookies, and the logins of jobs that have expired. */
export async function sweep(platform: Platform): Promise<void> {
  for (const partition of [HOSTS, ROBOTS_FILES, COOKIES, SCRIPTED_HOSTS, JOB_LOGINS]) {
    for await (const item of scanItems(platform.table, partition)) {
      const { expiresAt, keptUntil = expiresAt } = decode<{ expiresAt: number; keptUntil?: number }>(item.value);
      if (keptUntil >= platform.now()) continue;
      if (partition === JOB_LOGINS) await deleteIdentity(platform, item.sk);
      await platform.table.swap(item, undefined, item.version);
    }
  }
}
