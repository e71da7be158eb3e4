import { LRUCache } from "lru-cache";
import { type Fetched, fetchUrl } from "../fetch/client.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { blockPageOf } from "./block-page.ts";

/** What a monitor saw at an address. Only `page` may replace what it saw before. */
export type Look =
  | { kind: "page"; url: string; type: string; body: Buffer }
  /** `blocked`: the site or its robots.txt turned Vortal away. `missing`: the page is gone. `failing`: all else. */
  | { kind: "blocked" | "missing" | "failing"; reason: string }
  /** Nothing was asked, because the host's next turn is too far off. */
  | { kind: "later"; after: number };

export interface Target {
  url: string;
  /** Names are in lower case. */
  headers?: Record<string, string>;
  ignoreRobots?: boolean;
}

/** How old a fetch a scheduled check may share: pass `now - SHARED_MS` as `since`. */
export const SHARED_MS = 10 * SECOND;

const BLOCKING = new Set([401, 402, 403, 407, 429, 451]);
const GONE = new Set([404, 410]);

function interpret(fetched: Fetched): Look {
  if (fetched.kind === "unchanged") return { kind: "failing", reason: "HTTP 304" };
  if (fetched.kind === "refused")
    return { kind: fetched.by === "robots" ? "blocked" : "failing", reason: fetched.reason };
  if (fetched.kind === "page") {
    const { url, type, body } = fetched;
    if (body.length === 0) return { kind: "failing", reason: "the answer was empty" };
    const standIn = blockPageOf(type, body);
    return standIn ? { kind: "blocked", reason: `the site showed ${standIn}` } : { kind: "page", url, type, body };
  }
  if (fetched.kind === "retry" && !fetched.fault) return { kind: "later", after: fetched.after };
  const { reason, response: { status = 0, headers = {}, body } = {} } = fetched;
  const standIn = body && blockPageOf(headers["content-type"] ?? "", body);
  if (standIn || BLOCKING.has(status)) return { kind: "blocked", reason: standIn ? `${reason}, ${standIn}` : reason };
  return { kind: GONE.has(status) ? "missing" : "failing", reason };
}

interface Shared {
  startedAt: number;
  look: Promise<Look>;
}

const MAX_SHARED_BYTES = 16 * 2 ** 20;
const recentOf = perPlatform(() => new LRUCache<string, Shared>({ maxSize: MAX_SHARED_BYTES }));

/**
 * Fetches a page, or shares a fetch of it that began after `since`. By default that is now, so the page is seen as
 * it is at the call or later. A look that was made when the user asked passes the time of asking.
 */
export async function lookAt(platform: Platform, target: Target, since = platform.now()): Promise<Look> {
  const { url, headers = {}, ignoreRobots = false } = target;
  const key = JSON.stringify([url, headers, ignoreRobots]);
  const recent = recentOf(platform);
  const earlier = recent.get(key);
  if (earlier && earlier.startedAt > since) return earlier.look;
  const startedAt = platform.now();
  const shared = { startedAt, look: fetchUrl(platform, url, { headers, ignoreRobots, retries: 1 }).then(interpret) };
  recent.set(key, shared, { size: key.length });
  let look: Look | undefined;
  try {
    look = await shared.look;
    return look;
  } finally {
    if (recent.peek(key) === shared) {
      recent.delete(key);
      if (look?.kind === "page") recent.set(key, shared, { size: key.length + look.body.length });
    }
  }
}
