import type { Platform } from "../ports/platform.ts";
import { DAY, SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { AddressRefused } from "./network-guard.ts";
import { HostBusy, paceOf } from "./pace.ts";
import { MAX_BODY_BYTES, type Request, type Response, send, TooLarge } from "./transport.ts";

export type Fetched =
  | { kind: "page"; url: string; type: string; headers: Response["headers"]; body: Buffer }
  | { kind: "unchanged" }
  | { kind: "refused"; by: "robots" | "network-guard" | "size-limit" | "content-type"; reason: string }
  /** `fault` is false when nothing went wrong and the host's next turn was simply too far off. */
  | { kind: "retry"; after: number; reason: string; fault: boolean; response?: Response }
  | { kind: "failed"; reason: string; response?: Response };

export type Hop = Fetched | { kind: "redirect"; to: URL };

export interface FetchOptions extends Request {
  /** Header names are in lower case. They go to the first URL's origin only, since they may hold a login. */
  headers?: Record<string, string>;
  /** How long to wait for the host's pace before giving up with `retry`. */
  patienceMs?: number;
  /** For an API that the user set up, or a watch for which they lifted the rule. */
  ignoreRobots?: boolean;
}

const DEFAULT_PATIENCE_MS = 20 * SECOND;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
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
  if (status < 300) {
    if (body) return { kind: "page", url: url.href, type, headers, body };
    return { kind: "refused", by: "content-type", reason: `${type.split(";")[0]} is not a kind of page that is read` };
  }
  if (status === 304) return { kind: "unchanged" };
  if (REDIRECTS.has(status)) {
    const to = headers.location ? URL.parse(headers.location, url.href) : null;
    if (to && /^https?:$/.test(to.protocol)) return { kind: "redirect", to };
    return { kind: "failed", reason: "a redirect to something that is not a web address" };
  }
  if (status < 500 && status !== 408 && status !== 429) return { kind: "failed", reason, response };
  const now = platform.now();
  const asked = retryAfter(headers["retry-after"], now) ?? (status === 429 ? now + pauseMs(headers) : undefined);
  if (asked !== undefined) await paceOf(platform, url).pause(asked);
  return { kind: "retry", after: asked ?? now + FIRST_RETRY_MS, reason, fault: true, response };
}

function explain(error: unknown, { now }: Platform, { maxBytes = MAX_BODY_BYTES }: FetchOptions): Fetched {
  if (error instanceof AddressRefused) return { kind: "refused", by: "network-guard", reason: error.message };
  if (error instanceof TooLarge) {
    return { kind: "refused", by: "size-limit", reason: `larger than the limit of ${maxBytes / 2 ** 20} MB` };
  }
  return { kind: "retry", after: now() + FIRST_RETRY_MS, reason: reasonOf(error), fault: true };
}

/** One request at the host's pace. Only a failing store makes it throw. */
export async function attempt(platform: Platform, url: URL, options: FetchOptions): Promise<Hop> {
  const { signal, patienceMs = DEFAULT_PATIENCE_MS } = options;
  try {
    // The answer is read before the next request is let go, since it may ask for a pause.
    return await paceOf(platform, url).run({ startBy: platform.now() + patienceMs, signal }, (answered) =>
      send(platform, url, options, answered).then(
        (response) => interpret(platform, url, response),
        (error: unknown) => {
          signal?.throwIfAborted();
          return explain(error, platform, options);
        },
      ),
    );
  } catch (error) {
    if (error instanceof HostBusy) return { kind: "retry", after: error.until, reason: error.message, fault: false };
    if (signal?.aborted) return { kind: "retry", after: platform.now(), reason: "stopped", fault: false };
    throw error;
  }
}

export async function followRedirects(
  start: URL,
  options: FetchOptions,
  request: (url: URL, options: FetchOptions) => Promise<Hop>,
): Promise<Fetched> {
  let url = start;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const upgraded = url.protocol === "https:" && url.host === start.host;
    const hop = await request(url, url.origin === start.origin || upgraded ? options : { ...options, headers: {} });
    if (hop.kind !== "redirect") return hop;
    if (options.method === "POST") return { kind: "failed", reason: `a redirect to ${hop.to.origin}` };
    url = hop.to;
  }
  return { kind: "failed", reason: `more than ${MAX_REDIRECTS} redirects` };
}
