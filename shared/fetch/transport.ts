import type { Dispatcher } from "undici";
import manifest from "../../package.json" with { type: "json" };
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import type { Connections, Route } from "./connections.ts";
import { decompress, TooLarge } from "./decompress.ts";
import { NetworkGuard } from "./network-guard.ts";
import { PROXY_WANTS_LOGIN } from "./proxy.ts";
import { type ResponseHeaders, readHeaders } from "./response-headers.ts";

export const PRODUCT_TOKEN = "Vortal";
export const MAX_BODY_BYTES = 10 * 1024 * 1024;
const TIME_LIMIT_MS = 30 * SECOND;

const contact = process.env.VORTAL_CONTACT ? `; +${process.env.VORTAL_CONTACT}` : "";
export const USER_AGENT = `${PRODUCT_TOKEN}/${manifest.version} (topic crawler and page monitor${contact})`;

/** The languages in order, and then any. */
const acceptLanguage = (languages: string[]): string =>
  [...languages.slice(0, 5).map((each, i) => (i === 0 ? each : `${each};q=0.${10 - i}`)), "*;q=0.5"].join(", ");

const USUAL_HEADERS = {
  "user-agent": USER_AGENT,
  accept: "text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8",
  // Not the locale's, or a watch would get one page from a terminal and another from a server.
  "accept-language": acceptLanguage(["en"]),
  "accept-encoding": "gzip, br",
};
const MAX_CERTIFICATE_BYTES = 64 * 1024;

export const tooLarge = (maxBytes = MAX_BODY_BYTES): string => `larger than the limit of ${maxBytes / 2 ** 20} MB`;

export interface Request {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  /** Those to ask for, in place of the machine's own. */
  languages?: string[];
  /** Takes the place of the environment's. */
  proxy?: string;
  maxBytes?: number;
  timeLimitMs?: number;
  signal?: AbortSignal;
  /** Says from the headers whether the body is worth reading. */
  accepts?(contentType: string): boolean;
}

export interface Response {
  status: number;
  headers: ResponseHeaders;
  /** Decompressed. Undefined when `accepts` declined it. */
  body: Buffer | undefined;
}

const connectionsOf = perPlatform(async (platform): Promise<Connections> => {
  const download = async (url: URL, proxy?: string): Promise<Buffer> =>
    (await send(platform, url, { proxy, maxBytes: MAX_CERTIFICATE_BYTES, timeLimitMs: 10 * SECOND })).body!;
  const { Connections } = await import("./connections.ts");
  return new Connections(new NetworkGuard(platform.config.allowNetworks), download);
});

function exchange({ agent, ...route }: Route, request: Request, onAnswer?: () => void): Promise<Response> {
  const { maxBytes = MAX_BODY_BYTES, timeLimitMs = TIME_LIMIT_MS, signal } = request;
  return new Promise((resolve, reject) => {
    const response: Response = { status: 0, headers: {}, body: undefined };
    const chunks: Buffer[] = [];
    let size = 0;
    let controller: Dispatcher.DispatchController | undefined;
    let ended = false;
    const end = (error?: Error): void => {
      ended = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      if (error) reject(error);
      else resolve(response);
    };
    const abort = (error?: Error): void => {
      end(error);
      controller?.abort(error ?? new Error("unwanted"));
    };
    const onAbort = (): void => abort(new Error("stopped"));
    const timer = setTimeout(() => abort(new Error(`no complete answer in ${timeLimitMs / SECOND} s`)), timeLimitMs);
    signal?.addEventListener("abort", onAbort);
    const asked = request.languages?.length && { "accept-language": acceptLanguage(request.languages) };
    const headers = { ...USUAL_HEADERS, ...(asked || {}), ...request.headers, ...route.headers };
    agent.dispatch(
      { ...route, method: request.method ?? "GET", headers, body: request.body },
      {
        onRequestStart(started) {
          controller = started;
          if (ended) abort();
        },
        onResponseStart(_, status, received) {
          if (status < 200) return;
          onAnswer?.();
          response.status = status;
          response.headers = readHeaders(received);
          if (status < 300 && request.accepts?.(response.headers["content-type"] ?? "") === false) abort();
          else if (Number(received["content-length"]) > maxBytes) abort(new TooLarge());
        },
        onResponseData(_, chunk) {
          chunks.push(chunk);
          size += chunk.length;
          if (size > maxBytes) abort(new TooLarge());
        },
        onResponseEnd() {
          response.body = Buffer.concat(chunks);
          end();
        },
        onResponseError: (_, error) => end(error),
      },
    );
  });
}

/** One exchange under the network guard and the limits on size and time. It knows nothing of pace or robots.txt. */
export async function send(platform: Platform, url: URL, request: Request, onAnswer?: () => void): Promise<Response> {
  const route = await (await connectionsOf(platform)).routeTo(url, request.proxy);
  request.signal?.throwIfAborted();
  const response = await exchange(route, request, onAnswer);
  // That is not the site's answer, and must not pass for its robots.txt.
  if (response.status === 407 && route.origin !== url.origin) throw new Error(PROXY_WANTS_LOGIN);
  const codings = response.headers["content-encoding"];
  if (!codings || !response.body) return response;
  return { ...response, body: await decompress(response.body, codings, request.maxBytes ?? MAX_BODY_BYTES) };
}
