import { LRUCache } from "lru-cache";
import { blockPageOf } from "../page/block-page.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { type Fetched, fetchUrl } from "./client.ts";

/** What a monitor saw at an address. Only `page` may replace what it saw before. */
export type Look =
  /** `at` is when it arrived, and later than when it was asked for. A look since `at - 1` is another fetch. */
  | { kind: "page"; url: string; type: string; body: Buffer; at: number }
  /** `blocked`: the site or its robots.txt turned Vortal away. `missing`: the page is gone. `failing`: all else. */
  | { kind: "blocked" | "missing" | "failing"; reason: string }
  /** Nothing was asked, because the host's next turn is too far off. */
  | { kind: "later"; after: number };

export type SeenPage = Extract<Look, { kind: "page" }>;
export type FetchedPage = Extract<Fetched, { kind: "page" }>;

export interface Target {
  url: string;
  /** Names are in lower case. */
  headers?: Record<string, string>;
  ignoreRobots?: boolean;
  /** Runs the scripts of the page that was fetched, and gives the page that they make. */
  render?(platform: Platform, page: FetchedPage, target: Target): Promise<Fetched>;
  /** Whether the page reads as one that was seen before, and so cannot be a block page. */
  isFamiliar?(page: SeenPage): boolean;
}

/** How old a fetch a scheduled check may share: pass `now - SHARED_MS` as `since`. */
export const SHARED_MS = 10 * SECOND;

const BLOCKING = new Set([401, 402, 403, 407, 429, 451]);
const GONE = new Set([404, 410]);

function interpret(fetched: Fetched, at: number): Look {
  if (fetched.kind === "unchanged") return { kind: "failing", reason: "HTTP 304" };
  if (fetched.kind === "refused")
    return { kind: fetched.by === "robots" ? "blocked" : "failing", reason: fetched.reason };
  if (fetched.kind === "page") {
    const { url, type, body } = fetched;
    return body.length > 0
      ? { kind: "page", url, type, body, at }
      : { kind: "failing", reason: "the answer was empty" };
  }
  if (fetched.kind === "retry" && !fetched.fault) return { kind: "later", after: fetched.after };
  const { reason, response: { status = 0, headers = {}, body } = {} } = fetched;
  const standIn = body && blockPageOf(headers["content-type"] ?? "", body);
  if (standIn?.kind === "blocked") return { kind: "blocked", reason: `${reason}, ${standIn.what}` };
  if (BLOCKING.has(status)) return { kind: "blocked", reason };
  return { kind: GONE.has(status) ? "missing" : "failing", reason };
}

async function fetchLook(platform: Platform, target: Target): Promise<Look> {
  const { url, headers, ignoreRobots, render } = target;
  const askedAt = platform.now();
  const fetched = await fetchUrl(platform, url, { headers, ignoreRobots, retries: 1 });
  const final = render && fetched.kind === "page" ? await render(platform, fetched, target) : fetched;
  return interpret(final, Math.max(platform.now(), askedAt + 1));
}

/** The state and the reason to show for a look that gave no page. */
export function whyUnseen(look: Exclude<Look, { kind: "page" }>): {
  state: "blocked" | "missing" | "failing";
  reason: string;
} {
  if (look.kind === "later") return { state: "blocked", reason: "the host may not be asked again yet" };
  return { state: look.kind, reason: look.reason };
}

interface Shared {
  startedAt: number;
  look: Promise<Look>;
}

const MAX_SHARED_BYTES = 16 * 2 ** 20;
const recentOf = perPlatform(() => new LRUCache<string, Shared>({ maxSize: MAX_SHARED_BYTES }));

async function shareLook(platform: Platform, target: Target, since: number): Promise<Look> {
  const { url, headers = {}, ignoreRobots = false, render } = target;
  const key = JSON.stringify([url, headers, ignoreRobots, Boolean(render)]);
  const recent = recentOf(platform);
  const earlier = recent.get(key);
  if (earlier && earlier.startedAt > since) return earlier.look;
  const shared = { startedAt: platform.now(), look: fetchLook(platform, target) };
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

/**
 * Fetches a page, or shares a fetch of it that began after `since`. By default that is now, so the page is seen as
 * it is at the call or later. A look that was made when the user asked passes the time of asking.
 */
export async function lookAt(platform: Platform, target: Target, since = platform.now()): Promise<Look> {
  const look = await shareLook(platform, target, since);
  const standIn = look.kind === "page" && !target.isFamiliar?.(look) && blockPageOf(look.type, look.body);
  return standIn ? { kind: standIn.kind, reason: `the site showed ${standIn.what}` } : look;
}
