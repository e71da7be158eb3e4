import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflateRaw, unzip } from "node:zlib";
import type { Dispatcher } from "undici";
import manifest from "../../package.json" with { type: "json" };
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { NetworkGuard } from "./network-guard.ts";

export const PRODUCT_TOKEN = "Vortal";
export const MAX_BODY_BYTES = 10 * 1024 * 1024;
const TIME_LIMIT_MS = 30 * SECOND;

const contact = process.env.VORTAL_CONTACT ? `; +${process.env.VORTAL_CONTACT}` : "";
export const USER_AGENT = `${PRODUCT_TOKEN}/${manifest.version} (topic crawler and page monitor${contact})`;

export class TooLarge extends Error {}

export const tooLarge = (maxBytes = MAX_BODY_BYTES): string => `larger than the limit of ${maxBytes / 2 ** 20} MB`;

export interface Request {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  maxBytes?: number;
  timeLimitMs?: number;
  signal?: AbortSignal;
  /** Says from the headers whether the body is worth reading. */
  accepts?(contentType: string): boolean;
}

export interface Response {
  status: number;
  /** Names are in lower case; a repeated header is joined by commas. */
  headers: Record<string, string | undefined>;
  /** Decompressed. Undefined when `accepts` declined it. */
  body: Buffer | undefined;
}

const agentOf = perPlatform(async ({ config }): Promise<Dispatcher> => {
  const { Agent, buildConnector } = await import("undici");
  const guard = new NetworkGuard(config.allowNetworks);
  const connect = buildConnector({ lookup: guard.lookup, timeout: 10 * SECOND });
  return new Agent({
    connect(options, callback) {
      const refused = guard.checkLiteral(options.hostname);
      return refused ? callback(refused, null) : connect(options, callback);
    },
  });
});

/** Servers that say "deflate" mean it with or without the zlib header. */
const decoderOf = (coding: string, body: Buffer): typeof gunzip | typeof brotliDecompress | undefined =>
  ({ gzip: gunzip, "x-gzip": gunzip, br: brotliDecompress, deflate: body[0] === 0x78 ? unzip : inflateRaw })[coding];

export async function decompress(body: Buffer, codings: string, maxBytes: number): Promise<Buffer> {
  let plain = body;
  for (const coding of codings.toLowerCase().split(",").reverse()) {
    const decoder = decoderOf(coding.trim(), plain);
    if (!decoder || plain.length === 0) continue;
    plain = await promisify(decoder as typeof gunzip)(plain, { maxOutputLength: maxBytes }).catch((error) => {
      throw error.code === "ERR_BUFFER_TOO_LARGE" ? new TooLarge() : error;
    });
  }
  return plain;
}

function exchange(agent: Dispatcher, url: URL, request: Request, onAnswer?: () => void): Promise<Response> {
  const { maxBytes = MAX_BODY_BYTES, timeLimitMs = TIME_LIMIT_MS, signal } = request;
  return new Promise((resolve, reject) => {
    const response: Response = { status: 0, headers: Object.create(null), body: undefined };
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
    const headers = { "user-agent": USER_AGENT, accept: "*/*", "accept-encoding": "gzip, br", ...request.headers };
    agent.dispatch(
      {
        origin: url.origin,
        path: url.pathname + url.search,
        method: request.method ?? "GET",
        headers,
        body: request.body,
      },
      {
        onRequestStart(started) {
          controller = started;
          if (ended) abort();
        },
        onResponseStart(_, status, received) {
          if (status < 200) return;
          onAnswer?.();
          response.status = status;
          for (const name in received)
            response.headers[name] = [received[name]].flat().join(name === "x-robots-tag" ? "\n" : ", ");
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
  const response = await exchange(await agentOf(platform), url, request, onAnswer);
  const codings = response.headers["content-encoding"];
  if (!codings || !response.body) return response;
  return { ...response, body: await decompress(response.body, codings, request.maxBytes ?? MAX_BODY_BYTES) };
}
