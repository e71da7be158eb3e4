import pLimit from "p-limit";
import { type Platform, perPlatform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { type FetchOptions, withoutBodyHeaders } from "../attempt.ts";
import { Cookies } from "../cookies.ts";
import type { Fetched, FetchedPage } from "../outcome.ts";
import type { RenderOptions } from "../render-setting.ts";
import { delegate } from "./delegate.ts";
import type { Visit } from "./relay.ts";
import { runPage } from "./run-page.ts";
import { browserOf, NO_BROWSER } from "./source.ts";

/** A tab takes about 100 MB, and mostly waits. */
const PAGES_AT_ONCE = 4;
/** A page that has waited this long for a tab is put off, so that a turn of many pages still ends in time. */
const LONGEST_WAIT_MS = 60 * SECOND;

const lineOf = perPlatform(() => pLimit(PAGES_AT_ONCE));

export function visitOf(url: string, page: FetchedPage, options: FetchOptions & RenderOptions): Visit {
  const { languages, logins, proxy, cookies = new Cookies(), ignoreRobots, signal, since = page.at } = options;
  const headers = Object.fromEntries(
    Object.entries(withoutBodyHeaders(options.headers)).filter(([name]) => !name.startsWith("if-")),
  );
  return {
    origin: new URL(url).origin,
    owner: cookies.id,
    since,
    languages,
    headers,
    logins,
    proxy,
    cookies,
    ignoreRobots,
    signal,
    screenshot: options.screenshot,
  };
}

export async function renderVisit(platform: Platform, page: FetchedPage, visit: Visit): Promise<Fetched> {
  try {
    const source = await browserOf(platform);
    if (!source) return { kind: "failing", reason: NO_BROWSER };
    const askedAt = platform.now();
    return await lineOf(platform)((): Fetched | Promise<Fetched> => {
      if (visit.signal?.aborted || platform.now() > askedAt + LONGEST_WAIT_MS)
        return { kind: "later", after: platform.now(), reason: "the browser is busy" };
      return "delegate" in source ? delegate(source.delegate, page, visit) : runPage(platform, source, page, visit);
    });
  } catch (error) {
    const reason = `the page could not be rendered: ${reasonOf(error)}`;
    return { kind: "failing", reason, retryAt: platform.now() + SECOND };
  }
}

/** The page that `url` gave, as Chromium shows it once its scripts have run. */
export function render(
  platform: Platform,
  url: string,
  page: FetchedPage,
  options: FetchOptions & RenderOptions,
): Promise<Fetched> {
  const type = options.encoding ? `text/html; charset=${options.encoding}` : page.type;
  return renderVisit(platform, { ...page, type }, visitOf(url, page, options));
}
