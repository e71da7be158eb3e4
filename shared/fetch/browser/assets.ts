import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import type { Fetched, FetchedPage } from "../outcome.ts";

const MAX_BYTES = 48 * 2 ** 20;

const cacheOf = perPlatform(() => ({
  assets: new LRUCache<string, FetchedPage>({ maxSize: MAX_BYTES, sizeCalculation: ({ body }) => body.length + 1024 }),
  /** A broken reference on every page of a site would else cost a request, and its delay, each time. */
  missing: new LRUCache<string, { at: number; answer: Fetched }>({ max: 100 }),
  fetching: new Map<string, Promise<Fetched>>(),
}));

function isFresh({ at, headers }: FetchedPage, now: number): boolean {
  const control = headers["cache-control"] ?? "";
  const seconds = Number(/\bmax-age=(\d+)/i.exec(control)?.[1] ?? 0) - Number(headers.age ?? 0);
  return !/no-(cache|store)/i.test(control) && now < at + seconds * SECOND;
}

/**
 * A script or a style sheet. A copy serves if it was fetched at `since` or later, whatever its site says, so one crawl
 * fetches an app once. An older one serves for as long as the site allows, and the site is then asked if it has changed.
 */
export async function cachedAsset(
  platform: Platform,
  key: string,
  since: number,
  fetch: (validators: Record<string, string>) => Promise<Fetched>,
): Promise<Fetched> {
  const { assets, missing, fetching } = cacheOf(platform);
  const known = assets.get(key);
  if (known && (known.at >= since || isFresh(known, platform.now()))) return known;
  const lacking = missing.get(key);
  if (lacking && lacking.at >= since) return lacking.answer;
  const renew = async (): Promise<Fetched> => {
    const etag = known?.headers.etag;
    const answer = await fetch(etag ? { "if-none-match": etag } : {});
    const fetched = known && answer.kind === "unchanged" ? { ...known, at: platform.now() } : answer;
    if (fetched.kind === "page") delete fetched.headers["set-cookie"];
    // An outage's page must not stand in for the app.
    if (fetched.kind === "page" && !/html/i.test(fetched.type)) assets.set(key, fetched);
    if (fetched.kind === "missing") missing.set(key, { at: platform.now(), answer: fetched });
    return fetched;
  };
  const renewal = fetching.get(key) ?? renew().finally(() => fetching.delete(key));
  fetching.set(key, renewal);
  return renewal;
}
