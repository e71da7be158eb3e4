import { setTimeout as sleep } from "node:timers/promises";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { attempt, type FetchOptions, followRedirects } from "./attempt.ts";
import { type Fetched, type Hop, isPassing } from "./outcome.ts";
import { robotsOf } from "./robots.ts";

export type { FetchOptions };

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
  { retries = 2, ...options }: FetchOptions = {},
): Promise<Fetched> {
  for (let tried = 0; ; tried++) {
    const fetched = await followRedirects(url, options, (next, hop) => fetchHop(platform, next, hop));
    if (!isPassing(fetched) || tried >= retries) return fetched;
    const waitMs = Math.max(fetched.retryAt - platform.now(), SECOND * 2 ** tried);
    if (waitMs > LONGEST_WAIT_MS) return fetched;
    await sleep(waitMs);
  }
}
