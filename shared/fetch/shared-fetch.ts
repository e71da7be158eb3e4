import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { Cookies } from "./cookies.ts";
import { fetchPage, type PageOptions } from "./fetch-page.ts";
import { type Failure, type Fetched, type FetchedPage, failureOf } from "./outcome.ts";

/** How old a fetch a scheduled check may share: pass `now - SHARED_MS` as `since`. */
export const SHARED_MS = 10 * SECOND;
const MAX_SHARED_BYTES = 16 * 2 ** 20;

export type SharedOptions = Pick<
  PageOptions,
  | "method"
  | "body"
  | "headers"
  | "logins"
  | "proxy"
  | "cookies"
  | "ignoreRobots"
  | "render"
  | "encoding"
  | "steps"
  | "session"
  | "screenshot"
>;
/** The outcomes that a monitor tells apart. */
export type SharedFetch = FetchedPage | Failure | Extract<Fetched, { kind: "later" }>;

const recentOf = perPlatform(
  () =>
    new LRUCache<string, { startedAt: number; fetching: Promise<SharedFetch>; cookies: Cookies }>({
      maxSize: MAX_SHARED_BYTES,
    }),
);

function typeOfBody(body: string): string {
  if (/^\s*[[{]/.test(body)) return "application/json";
  return /^\s*</.test(body) ? "application/xml" : "application/x-www-form-urlencoded";
}

/** A body makes the request a POST, and tells its own type unless a header does. */
function messageOf({ method, body, headers = {} }: SharedOptions): PageOptions {
  if (method === "GET" || (!method && body === undefined)) return { headers };
  return { method: "POST", body, headers: { "content-type": typeOfBody(body ?? ""), ...headers }, isForm: true };
}

async function fetchAnew(platform: Platform, url: string, options: SharedOptions): Promise<SharedFetch> {
  const askedAt = platform.now();
  const fetched = await fetchPage(platform, url, { ...options, retries: 1 });
  await options.cookies?.save();
  if (fetched.kind !== "page") return fetched.kind === "later" ? fetched : failureOf(fetched);
  return { ...fetched, at: Math.max(platform.now(), askedAt + 1) };
}

/**
 * Fetches a page, or shares a fetch of it that began after `since`. By default that is now, so the page is seen as it
 * is at the call or later. A page's `at` is later than its fetch began, so asking since `at - 1` is another fetch.
 * A fetch that posts, has steps, or sent or was given a cookie, belongs to its caller alone.
 */
export async function fetchShared(
  platform: Platform,
  url: string,
  options: SharedOptions,
  since = platform.now(),
): Promise<SharedFetch> {
  const { logins = {}, proxy, cookies = new Cookies(), ignoreRobots = false, render, encoding } = options;
  const { steps, session, screenshot } = options;
  const settings = {
    ...messageOf(options),
    logins,
    proxy,
    ignoreRobots,
    ...(render === "always" && { render, encoding, screenshot }),
  };
  if (steps || settings.method) return fetchAnew(platform, url, { ...settings, cookies, steps, session });
  if (!(await cookies.isEmpty())) return fetchAnew(platform, url, { ...settings, cookies });
  const key = JSON.stringify([url, settings]);
  const recent = recentOf(platform);
  const earlier = recent.get(key);
  if (earlier && earlier.startedAt > since) {
    const fetched = await earlier.fetching;
    return (await earlier.cookies.isEmpty()) ? fetched : fetchAnew(platform, url, { ...settings, cookies });
  }
  const shared = { startedAt: platform.now(), fetching: fetchAnew(platform, url, { ...settings, cookies }), cookies };
  recent.set(key, shared, { size: key.length });
  let fetched: SharedFetch | undefined;
  try {
    fetched = await shared.fetching;
    return fetched;
  } finally {
    if (recent.peek(key) === shared) {
      recent.delete(key);
      if (fetched?.kind === "page")
        recent.set(key, shared, { size: key.length + fetched.body.length + (fetched.screenshot?.length ?? 0) });
    }
  }
}
