import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Route } from "playwright-core";
import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { type FetchOptions, fetchUrl } from "../client.ts";
import { identityIn } from "../identity.ts";
import { type Fetched, type FetchedPage, isPassing } from "../outcome.ts";
import { MAX_BODY_BYTES } from "../transport.ts";
import { withSealedContext } from "./sealed.ts";

/** What can change a page's text. Pictures, fonts, styles and beacons are never asked for. */
const WANTED = new Set(["document", "script", "xhr", "fetch"]);
const MAX_REQUESTS = 100;
const TIME_LIMIT_MS = 60 * SECOND;
/** A page is ready when it has asked for nothing and has not changed for this long. */
const QUIET_MS = 500;
/** One that never rests, such as a ticker, is taken as it is after this long without a request. */
const RESTLESS_MS = 3 * SECOND;
/** They describe the transfer, which has been undone, or ask the browser to make connections of its own. */
const DROPPED =
  /^(content-(encoding|length)|transfer-encoding|connection|keep-alive|alt-svc|link|nel|report-to|reporting-endpoints)$/;
const FORWARDED = /^(accept|accept-language|content-type|cookie|origin|referer|authorization|x-.*)$/;

type Target = FetchOptions & { url: string };

/** Answers every request of a page through Vortal's own client, so under its guard, robots.txt and pace. */
class Relay {
  pending = 0;
  lastAnswerAt = Date.now();
  /** Why the page is not whole, if something that it needs from its own site did not come. */
  fault: Fetched | undefined;
  readonly #platform: Platform;
  readonly #target: Target;
  readonly #signal: AbortSignal;
  #first: FetchedPage | undefined;
  #requests = 0;

  constructor(platform: Platform, page: FetchedPage, target: Target, signal: AbortSignal) {
    this.#platform = platform;
    this.#first = page;
    this.#target = target;
    this.#signal = signal;
  }

  async answer(route: Route): Promise<void> {
    this.pending++;
    try {
      const fetched = this.#first ?? (await this.#fetch(route));
      this.#first = undefined;
      const response =
        fetched?.kind === "page" ? { status: 200, ...fetched } : fetched && "response" in fetched && fetched.response;
      if (!response) return await route.abort();
      const headers = Object.entries(response.headers).filter(([name]) => !DROPPED.test(name));
      await route.fulfill({
        status: response.status,
        body: response.body,
        headers: Object.fromEntries(headers) as Record<string, string>,
      });
    } catch (error) {
      if (!this.#signal.aborted) this.#platform.log("warn", `A page's request was not answered: ${reasonOf(error)}`);
    } finally {
      this.pending--;
      this.lastAnswerAt = Date.now();
    }
  }

  async #fetch(route: Route): Promise<Fetched | undefined> {
    const request = route.request();
    const [url, method] = [new URL(request.url()), request.method()];
    const isFrame = request.resourceType() === "document" && request.frame().parentFrame() !== null;
    if (!WANTED.has(request.resourceType()) || isFrame || !/^https?:$/.test(url.protocol)) return undefined;
    if ((method !== "GET" && method !== "POST") || ++this.#requests > MAX_REQUESTS) return undefined;
    const { headers: login, ignoreRobots } = this.#target;
    const own = url.origin === new URL(this.#target.url).origin;
    const asked = Object.entries(await request.allHeaders()).filter(([name]) => FORWARDED.test(name));
    const headers = { ...Object.fromEntries(asked), ...(own && login) };
    const body = request.postData() ?? undefined;
    const options = {
      method,
      headers,
      ...identityIn(this.#target),
      body,
      ignoreRobots,
      retries: 0,
      signal: this.#signal,
      patienceMs: TIME_LIMIT_MS,
    } as const;
    const fetched = await fetchUrl(this.#platform, url.href, options);
    const needed = request.resourceType() === "document" || isPassing(fetched);
    if (own && "reason" in fetched && (fetched.kind === "later" || fetched.kind === "refused" || needed)) {
      this.fault ??= { ...fetched, reason: `${url.pathname}, which the page needs: ${fetched.reason}` };
    }
    return fetched;
  }
}

async function load(context: BrowserContext, relay: Relay, url: string, signal: AbortSignal): Promise<string> {
  await context.route(
    () => true,
    (route) => relay.answer(route),
  );
  const tab = await context.newPage();
  await tab.goto(url, { waitUntil: "load", timeout: TIME_LIMIT_MS });
  for (let html: string | undefined; ; ) {
    await sleep(QUIET_MS, undefined, { signal });
    // There is no content while the page is going to another.
    const next = await tab.content().catch(() => undefined);
    const idleMs = relay.pending > 0 ? 0 : Date.now() - relay.lastAnswerAt;
    if (next !== undefined && idleMs >= (next === html ? QUIET_MS : RESTLESS_MS)) return next;
    html = next;
  }
}

/** The page as Chromium shows it once its scripts have run. */
export async function render(
  platform: Platform,
  page: FetchedPage,
  url: string,
  options: FetchOptions,
): Promise<Fetched> {
  if (!/html/i.test(page.type)) return page;
  try {
    return await withSealedContext(platform, TIME_LIMIT_MS, async (context, signal): Promise<Fetched> => {
      const relay = new Relay(platform, page, { ...options, url }, signal);
      const body = Buffer.from(await load(context, relay, page.url, signal));
      if (body.length > MAX_BODY_BYTES)
        return { kind: "refused", by: "size-limit", reason: "the page grew past 10 MB" };
      return relay.fault ?? { ...page, type: "text/html; charset=utf-8", body };
    });
  } catch (error) {
    return { kind: "failing", reason: reasonOf(error).split("\n", 1)[0]! };
  }
}
