import { blockPageOf } from "../page/block-page.ts";
import type { Platform } from "../ports/platform.ts";
import { type FetchOptions, fetchHop, fetchUrl } from "./client.ts";
import type { Fetched, Hop } from "./outcome.ts";

export interface PageOptions extends FetchOptions {
  /** Runs the page's scripts, and gives the page that they make. */
  browser?: boolean;
}

async function finish(platform: Platform, url: string, fetched: Fetched, options: PageOptions): Promise<Fetched> {
  if (fetched.kind === "page" && options.browser)
    return (await import("./browser/render.ts")).render(platform, fetched, url, options);
  if (!("response" in fetched) || !fetched.response?.body) return fetched;
  const block = blockPageOf(fetched.response.headers["content-type"] ?? "", fetched.response.body);
  return block?.kind === "blocked"
    ? { ...fetched, kind: "blocked", reason: `${fetched.reason}, ${block.what}` }
    : fetched;
}

/**
 * The way from an address to its bytes, for all that reads pages. A `page` is not parsed here, so it may still be a
 * block page: the step that parses it asks `blockPageOf`.
 */
export async function fetchPage(platform: Platform, url: string, options: PageOptions = {}): Promise<Fetched> {
  return finish(platform, url, await fetchUrl(platform, url, options), options);
}

/** The same with one request: a crawl checks a redirect's scope, and schedules its own retries. */
export async function fetchPageHop(platform: Platform, url: string, options: PageOptions = {}): Promise<Hop> {
  const hop = await fetchHop(platform, new URL(url), options);
  return hop.kind === "redirect" ? hop : finish(platform, url, hop, options);
}
