import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import { DAY, MINUTE } from "../text/duration.ts";

export const SCRIPTED_HOSTS = "scripted-host";

interface ScriptedHost {
  /** How many of its pages in a row were rendered for nothing. */
  misses: number;
  expiresAt: number;
}

const KEPT_MS = 30 * DAY;
/** One app on a site of static pages must not have them all rendered. */
const MAX_MISSES = 3;

const cacheOf = perPlatform(
  ({ table }) =>
    new LRUCache<string, Promise<ScriptedHost | undefined>>({
      max: 10_000,
      ttl: 10 * MINUTE,
      memoMethod: (origin) =>
        readRecord<ScriptedHost>(table, { pk: SCRIPTED_HOSTS, sk: origin }).catch(() => undefined),
    }),
);

/** Whether scripts have lately been found to write this origin's pages. */
export async function isScripted(platform: Platform, origin: string): Promise<boolean> {
  return ((await cacheOf(platform).memo(origin))?.expiresAt ?? 0) > platform.now();
}

/** Notes whether rendering one of an origin's pages was worth it. */
export async function noteRendering(platform: Platform, origin: string, wasWorthIt: boolean): Promise<void> {
  const expiresAt = platform.now() + KEPT_MS;
  const known = await cacheOf(platform).memo(origin);
  if (wasWorthIt ? known?.misses === 0 && known.expiresAt > expiresAt - DAY : !known) return;
  const noted = await updateRecord<ScriptedHost>(platform.table, { pk: SCRIPTED_HOSTS, sk: origin }, (host) => {
    if (wasWorthIt) return { misses: 0, expiresAt };
    return host && host.misses + 1 < MAX_MISSES ? { ...host, misses: host.misses + 1 } : undefined;
  });
  cacheOf(platform).set(origin, Promise.resolve(noted));
}
