import type { Platform } from "../ports/platform.ts";
import { DAY, SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { Cookies } from "./cookies.ts";
import { TooLarge } from "./decompress.ts";
import type { Identity } from "./identity.ts";
import { loginFor, loginsIn, withoutLogin } from "./login.ts";
import { AddressRefused } from "./network-guard.ts";
import type { Fetched, Hop } from "./outcome.ts";
import { HostBusy, paceOf } from "./pace.ts";
import { type Request, type Response, send, tooLarge } from "./transport.ts";

export interface FetchOptions extends Request, Identity {
  /** Header names are in lower case. They go to the first URL's origin only, since they may hold a login. */
  headers?: Record<string, string>;
  /** How often `fetchUrl` asks again after a passing fault. */
  retries?: number;
  /** How long to wait for the host's pace before giving up with `later`. */
  patienceMs?: number;
  /** For an API that the user set up, or a watch for which they lifted the rule. */
  ignoreRobots?: boolean;
  /** A POST may be answered by a redirect to its result, as a form's is. Otherwise that is a failure. */
  isForm?: boolean;
}

const DEFAULT_PATIENCE_MS = 20 * SECOND;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const BLOCKING = new Set([401, 402, 403, 407, 429, 451]);
const GONE = new Set([404, 410]);
const FIRST_RETRY_MS = SECOND;
/** For a 429 that does not say how long. */
const DEFAULT_PAUSE_MS = 10 * SECOND;

function retryAfter(header: string | undefined, now: number): number | undefined {
  const at = /^\s*\d+\s*$/.test(header ?? "") ? now + Number(header) * SECOND : Date.parse(header ?? "");
  return Number.isNaN(at) ? undefined : Math.min(at, now + DAY);
}

/** Some APIs count the seconds to each limit's reset instead, shortest first. Others put a date there. */
function pauseMs(headers: Response["headers"]): number {
  const seconds = /^\d{1,4}\b/.exec(headers["x-ratelimit-reset"] ?? "")?.[0];
  return seconds === undefined ? DEFAULT_PAUSE_MS : Number(seconds) * SECOND;
}

async function interpret(platform: Platform, url: URL, response: Response): Promise<Hop> {
  const { status, headers, body } = response;
  const type = headers["content-type"] ?? "";
  const reason = `HTTP ${status}`;
  const now = platform.now();
  if (status < 300) {
    if (body) return { kind: "page", url: url.href, redirected: false, type, headers, body, at: now };
    return { kind: "refused", by: "content-type", reason: `${type.split(";")[0]} is not a kind of page that is read` };
  }
  if (status === 304) return { kind: "unchanged" };
  if (REDIRECTS.has(status)) {
    const to = headers.location ? URL.parse(headers.location, url.href) : null;
    if (to && /^https?:$/.test(to.protocol))
      return {
        kind: "redirect",
        to: new URL(withoutLogin(to.href)),
        permanent: status === 301 || status === 308,
        repeats: status === 307 || status === 308,
        logins: loginsIn([to.href]),
      };
    return { kind: "failing", reason: "a redirect to something that is not a web address" };
  }
  const kind = BLOCKING.has(status) ? "blocked" : GONE.has(status) ? "missing" : "failing";
  if (status < 500 && status !== 408 && status !== 429) return { kind, reason, response };
  const asked = retryAfter(headers["retry-after"], now) ?? (status === 429 ? now + pauseMs(headers) : undefined);
  if (asked !== undefined) await paceOf(platform, url).pause(asked);
  return { kind, reason, response, retryAt: asked ?? now + FIRST_RETRY_MS };
}

function explain(error: unknown, { now }: Platform, { maxBytes }: FetchOptions): Fetched {
  if (error instanceof AddressRefused) return { kind: "refused", by: "network-guard", reason: error.message };
  if (error instanceof TooLarge) return { kind: "refused", by: "size-limit", reason: tooLarge(maxBytes) };
  return { kind: "failing", reason: reasonOf(error), retryAt: now() + FIRST_RETRY_MS };
}

/** One request at the host's pace. Only a failing store makes it throw. */
export async function attempt(platform: Platform, url: URL, options: FetchOptions): Promise<Hop> {
  const { signal, patienceMs = DEFAULT_PATIENCE_MS, logins = {}, cookies } = options;
  const headers = { ...loginFor(logins, url), ...options.headers };
  const cookie = await cookies?.headerFor(url, headers.cookie);
  if (cookie) headers.cookie = cookie;
  try {
    // The answer is read before the next request is let go, since it may ask for a pause.
    return await paceOf(platform, url).run({ startBy: platform.now() + patienceMs, signal }, (answered) =>
      send(platform, url, { ...options, headers }, answered).then(
        async (response) => {
          const lines = response.headers["set-cookie"]?.split("\n");
          if (lines) await cookies?.receive(url, lines);
          return interpret(platform, url, response);
        },
        (error: unknown) => {
          signal?.throwIfAborted();
          return explain(error, platform, options);
        },
      ),
    );
  } catch (error) {
    if (error instanceof HostBusy) return { kind: "later", after: error.until, reason: error.message };
    if (signal?.aborted) return { kind: "later", after: platform.now(), reason: "stopped" };
    throw error;
  }
}

export const withoutBodyHeaders = ({
  "content-type": _,
  ...rest
}: Record<string, string> = {}): Record<string, string> => rest;

export async function followRedirects(
  address: string,
  options: FetchOptions,
  request: (url: URL, options: FetchOptions) => Promise<Hop>,
): Promise<Fetched> {
  const start = new URL(withoutLogin(address));
  const { cookies = new Cookies() } = options;
  let url = start;
  let logins = { ...options.logins, ...loginsIn([address]) };
  let { method, body, headers: given } = options;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const upgraded = url.protocol === "https:" && url.host === start.host;
    const isOwn = url.origin === start.origin || upgraded;
    // The body may hold a login.
    if (method === "POST" && !isOwn) return { kind: "failing", reason: `a redirect to ${url.origin}` };
    const hop = await request(url, { ...options, method, body, headers: isOwn ? given : {}, logins, cookies });
    if (hop.kind !== "redirect") return hop.kind === "page" ? { ...hop, redirected: hops > 0 } : hop;
    if (method === "POST" && !options.isForm) return { kind: "failing", reason: `a redirect to ${hop.to.origin}` };
    if (method === "POST" && !hop.repeats) [method, body, given] = ["GET", undefined, withoutBodyHeaders(given)];
    url = hop.to;
    logins = { ...logins, ...hop.logins };
  }
  return { kind: "failing", reason: `more than ${MAX_REDIRECTS} redirects` };
}
