import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { attempt, type Fetched, type FetchOptions, followRedirects, type Hop } from "./attempt.ts";
import { robotsOf } from "./robots.ts";

export type { Fetched, FetchOptions, Hop };

/** A caller is kept waiting for a retry only this long; a later one is its own to schedule. */
const LONGEST_WAIT_MS = 5 * SECOND;

/** One request, if robots.txt allows it. A redirect is handed back, so that a crawl can check its scope. */
export async function fetchHop(platform: Platform, url: URL, options: FetchOptions = {}): Promise<Hop> {
  if (!options.ignoreRobots) {
    const robots = await robotsOf(platform, url, options);
    if (robots.kind !== "rules") return robots;
    if (!robots.rules.allows(url)) return { kind: "refused", by: "robots", reason: "barred by robots.txt" };
  }
  return attempt(platform, url, options);
}

/** Fetches a URL through its redirects, trying again with back-off after a passing fault. */
export async function fetchUrl(
  platform: Platform,
  url: string,
  { retries = 2, ...options }: FetchOptions & { retries?: number } = {},
): Promise<Fetched> {
  for (let tried = 0; ; tried++) {
    const fetched = await followRedirects(new URL(url), options, (next, hop) => fetchHop(platform, next, hop));
    if (fetched.kind !== "retry" || !fetched.fault || tried >= retries) return fetched;
    const waitMs = Math.max(fetched.after - platform.now(), SECOND * 2 ** tried);
    if (waitMs > LONGEST_WAIT_MS) return fetched;
    await sleep(waitMs);
  }
}
