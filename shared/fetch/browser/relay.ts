import { isUtf8 } from "node:buffer";
import type { Request, Route } from "playwright-core";
import { getDomain } from "tldts";
import type { Platform } from "../../ports/platform.ts";
import { MINUTE } from "../../text/duration.ts";
import { reasonOf } from "../../text/refusal.ts";
import { stepFailure } from "../browser-steps.ts";
import { type FetchOptions, fetchUrl } from "../client.ts";
import type { Cookies } from "../cookies.ts";
import { type Fetched, type FetchedPage, isHtml, isPassing } from "../outcome.ts";
import type { Script } from "../session.ts";
import type { Response } from "../transport.ts";
import { cachedAsset } from "./assets.ts";
import type { Requests } from "./settle.ts";

/** What can change a page's text. A router may wait for a style sheet. Pictures, fonts and beacons are never fetched. */
const WANTED = new Set(["document", "script", "stylesheet", "xhr", "fetch"]);
/** Those that the cache answers are not counted. */
const MAX_REQUESTS = 100;
/** More requests for one path are polling, even if their queries differ. */
const MAX_PER_PATH = 12;
/** They describe the transfer, which has been undone, or ask the browser to make connections of its own. */
const DROPPED =
  /^(content-(encoding|length)|transfer-encoding|connection|keep-alive|alt-svc|link|nel|report-to|reporting-endpoints)$/;
/** The browser's own name, and what it says of the transfer, are not sent. A page's own headers, such as a key, are. */
const WITHHELD =
  /^(:|(user-agent|accept-(encoding|language)|host|connection|content-length|upgrade.*|if-.*|range|cache-control|pragma|sec-.*|proxy-.*)$)/;
const NO_STYLE: Response = { status: 200, headers: { "content-type": "text/css" }, body: Buffer.alloc(0) };

/** How a page's requests are made: as the page's own was. `headers` go to `origin` alone. */
export interface Visit extends Omit<FetchOptions, "accepts"> {
  origin: string;
  cookies: Cookies;
  /** The topic, watch or job that asks. Nothing that is stored in the browser passes from one to another. */
  owner: string;
  /** Scripts and styles fetched at this time or later are not asked for again. */
  since: number;
  script?: Script;
  screenshot?: boolean;
}

/** An app's API is often on another host of its domain. An address or a bare name has no domain. */
const siteOf = (url: string): string => getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).host;
export const isSameSite = (a: string, b: string): boolean => siteOf(a) === siteOf(b);

/** Where a page names no type or encoding, Chromium is told what Vortal's reader takes it for. */
function typeOf({ type, body }: FetchedPage): string {
  const charset =
    /;.*charset.*/i.exec(type)?.[0] ?? (isUtf8(body) && !body.includes("charset") ? "; charset=utf-8" : "");
  return (/xhtml/i.test(type) ? "application/xhtml+xml" : "text/html") + charset;
}

const withoutFragment = (url: string): string => url.split("#", 1)[0]!;

/** Playwright does not intercept the request that follows a 302, so a page does the redirecting. */
const redirectTo = (url: string): Response => ({
  status: 200,
  headers: { "content-type": "text/html" },
  body: Buffer.from(`<script>location.replace(decodeURIComponent("${encodeURIComponent(url)}"))</script>`),
});

/** Answers every request of a page through Vortal's own client, so under its guard, robots.txt and pace. */
export class Relay implements Requests {
  pending = 1;
  activeAt = Date.now();
  /** The page that is open: another one, if a script has gone there. */
  document: FetchedPage;
  /** Why the page is not whole, if something that it needs from its own site did not come. */
  fault: Exclude<Fetched, FetchedPage> | undefined;
  /** The first such thing that one of Vortal's rules withheld. */
  refusal: Exclude<Fetched, FetchedPage> | undefined;
  readonly #platform: Platform;
  readonly #visit: Visit;
  readonly #ended: AbortSignal;
  readonly #asked = new Map<string, number>();
  /** The browser has been given `document`. Until then it counts as pending. */
  #isOpen = false;
  #step: number | undefined;
  #requests = 0;

  constructor(platform: Platform, page: FetchedPage, visit: Visit, ended: AbortSignal) {
    this.#platform = platform;
    this.document = page;
    this.#visit = visit;
    this.#ended = ended;
  }

  async answer(route: Route): Promise<void> {
    const request = route.request();
    const isWanted = WANTED.has(request.resourceType()) && /^(GET|POST)$/.test(request.method());
    if (!isWanted || !/^https?:/.test(request.url())) return route.abort();
    const isPolling = this.#isPolling(request);
    const count = (step: number): void => {
      if (!isPolling) [this.pending, this.activeAt] = [this.pending + step, Date.now()];
    };
    count(1);
    try {
      const response = await this.#respond(request, isPolling);
      if (!response) return await route.abort();
      const headers = Object.entries(response.headers).filter(([name]) => !DROPPED.test(name));
      const { status, body } = response;
      await route.fulfill({ status, body, headers: Object.fromEntries(headers) as Record<string, string> });
    } catch (error) {
      if (!this.#ended.aborted) this.fault ??= { kind: "failing", reason: reasonOf(error) };
    } finally {
      count(-1);
    }
  }

  /** Each step may make as many requests as a page, and one that it repeats is not polling. */
  beginStep(at: number): void {
    this.#step = at;
    this.#requests = 0;
    this.#asked.clear();
  }

  /** A failure's reason, with the step that was under way. */
  atStep(cause: string): string {
    return this.#step === undefined ? cause : stepFailure(this.#visit.script!.steps, this.#step, cause);
  }

  /** A file that steps lead to is read as it is, and the browser gets a stand-in. */
  async #open(): Promise<Response> {
    const { document } = this;
    const { script, cookies } = this.#visit;
    if (!this.#isOpen) this.pending--;
    this.#isOpen = true;
    const { headers, body } = script && !isHtml(document) ? { headers: {}, body: Buffer.from("A file") } : document;
    // Scripts read cookies that were set by a redirect or in an earlier visit, such as a form's token.
    const known = script && (await cookies.linesFor(new URL(document.url))).join("\n");
    return {
      status: 200,
      body,
      headers: { ...headers, ...(known && { "set-cookie": known }), "content-type": typeOf(document) },
    };
  }

  #isPolling(request: Request): boolean {
    if (!/xhr|fetch/.test(request.resourceType())) return false;
    const times = (key: string): number => this.#asked.set(key, (this.#asked.get(key) ?? 0) + 1).get(key)!;
    const isRepeat = times(`${request.url()} ${request.postData()}`) > 1;
    return isRepeat || times(request.url().split("?", 1)[0]!) > MAX_PER_PATH;
  }

  async #respond(request: Request, isPolling: boolean): Promise<Response | undefined> {
    const [url, type] = [request.url(), request.resourceType()];
    if (!this.#isOpen && type === "document") return this.#open();
    const { since, signal } = this.#visit;
    // Other pages may be waiting for the same script, so its fetch outlasts this page.
    const fetched = await (type === "script" || type === "stylesheet"
      ? cachedAsset(this.#platform, await this.#cacheKey(url), since, (more) => this.#fetch(request, signal, more))
      : this.#fetch(request, this.#ended));
    if (fetched.kind === "page") {
      if (type !== "document") return { status: 200, ...fetched };
      this.document = { ...fetched, redirected: fetched.url !== this.document.url };
      if (withoutFragment(fetched.url) === withoutFragment(url)) return this.#open();
      // Under the address that was asked for, another site's page would pass for this site's.
      [this.#isOpen, this.pending] = [false, this.pending + 1];
      return redirectTo(fetched.url);
    }
    if (type === "stylesheet") return NO_STYLE;
    const isOwn = type === "document" || isSameSite(url, this.document.url);
    if (isOwn && !isPolling && "reason" in fetched) {
      const named = { ...fetched, reason: `${new URL(url).pathname}, which the page needs: ${fetched.reason}` };
      if (fetched.kind === "refused" && type !== "document") this.refusal ??= named;
      else if (type === "document" || fetched.kind === "later" || isPassing(fetched)) this.fault ??= named;
    }
    return "response" in fetched ? fetched.response : undefined;
  }

  /** What was fetched with a login or a cookie serves its owner alone. */
  async #cacheKey(url: string): Promise<string> {
    const { owner, headers, logins, proxy, cookies, ignoreRobots = false } = this.#visit;
    const isPlain = !proxy && Object.keys({ ...headers, ...logins }).length === 0 && (await cookies.isEmpty());
    return JSON.stringify([url, ignoreRobots, isPlain || owner]);
  }

  async #fetch(request: Request, signal?: AbortSignal, more?: Record<string, string>): Promise<Fetched> {
    if (++this.#requests > MAX_REQUESTS)
      return { kind: "refused", by: "size-limit", reason: `a page may make ${MAX_REQUESTS} requests` };
    const { origin, headers: own, logins = {} } = this.#visit;
    const asked = Object.entries(await request.allHeaders()).filter(([name]) => !WITHHELD.test(name));
    return fetchUrl(this.#platform, request.url(), {
      ...this.#visit,
      method: request.method() as "GET" | "POST",
      headers: { ...Object.fromEntries(asked), ...(new URL(request.url()).origin === origin && own), ...more },
      // A stranger's script must not act through the login of another site.
      logins: Object.fromEntries(Object.entries(logins).filter(([each]) => isSameSite(each, origin))),
      body: request.postData() ?? undefined,
      isForm: true,
      retries: 0,
      patienceMs: MINUTE,
      signal,
    });
  }
}
