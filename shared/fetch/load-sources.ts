import { setTimeout as sleep } from "node:timers/promises";
import { isReadable, type RawPage } from "../page/read.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { Cookies } from "./cookies.ts";
import { fetchPage } from "./fetch-page.ts";
import type { Identity } from "./identity.ts";
import { readLogins } from "./login.ts";
import { type Fetched, type FetchedPage, failureOf } from "./outcome.ts";
import type { Render } from "./render-setting.ts";
import { readRendering } from "./rendering.ts";
import type { Source, SourceFailure } from "./source.ts";
import { MAX_BODY_BYTES, tooLarge } from "./transport.ts";

export type RecordSource = Extract<Source, { kind: "record" }>;

/** The bytes of a fetched page or, with an empty `url`, of a file. */
export interface LoadedPage extends RawPage {
  id: string;
  redirected?: boolean;
}

export interface LoadOptions<Result> {
  /** Parses one page, in a step of its own, so that a `Refusal` concerns that page alone. */
  read(page: LoadedPage): Promise<Result | SourceFailure>;
  /** What to give for a page that needs its scripts and could not be rendered, if not a failure. */
  unrendered?(served: Result | SourceFailure, reason: string): Result | undefined;
  identity?: Identity;
  /** For the sources that have no setting of their own. */
  render?: Render;
  since?: number;
}

export interface Loaded<Result> {
  loaded: (Result | RecordSource | SourceFailure)[];
  next?: number;
  progress: { done: number; total: number };
}

/** `busy` asks to try again later: the host's pace left no room in this step. */
export async function loadSource<Result extends object>(
  platform: Platform,
  source: Exclude<Source, RecordSource>,
  { read, identity, render = "auto", since, unrendered }: LoadOptions<Result>,
): Promise<Result | SourceFailure | "busy"> {
  const { id, login, encoding } = source;
  try {
    if (source.kind === "file") {
      const body = Buffer.from(source.base64, "base64");
      return body.length > MAX_BODY_BYTES
        ? { id, error: tooLarge() }
        : await read({ id, url: source.url ?? "", type: source.type, body, encoding });
    }
    const options = {
      ...identity,
      url: source.url,
      accepts: isReadable,
      logins: login ? await readLogins(platform, login) : identity?.logins,
      render: source.render ?? render,
      since,
      encoding,
    };
    const failed = (failure: Exclude<Fetched, FetchedPage>): SourceFailure | "busy" =>
      failure.kind === "later" && failure.after < platform.now() + platform.config.turnMs
        ? "busy"
        : { id, error: failureOf(failure).reason };
    const fetched = await fetchPage(platform, source.url, options);
    if (fetched.kind !== "page") return failed(fetched);
    const { result, failure } = await readRendering(platform, fetched, options, ({ url, redirected, type, body }) =>
      read({ id, url, redirected, type, body, encoding }),
    );
    if (!failure) return result;
    const error = failed(failure);
    return (error !== "busy" && unrendered?.(result, error.error)) || error;
  } catch (error) {
    if (error instanceof Refusal) return { id, error: error.message };
    throw error;
  }
}

/** Enough to keep many hosts busy, and few enough that their bodies fit in memory. */
const URLS_PER_STEP = 32;
const URLS_PER_HOST = 8;

/** Loads and reads the sources from `start` on, many at once, for as many as one step of a job should take. */
export async function loadSources<Result extends object>(
  platform: Platform,
  sources: Source[],
  start: number,
  options: LoadOptions<Result>,
): Promise<Loaded<Result>> {
  const perHost = new Map<string, number>();
  let end = start;
  for (let urls = 0; end < sources.length && urls < URLS_PER_STEP; end++) {
    const source = sources[end]!;
    if (source.kind !== "url") continue;
    const host = new URL(source.url).hostname;
    if (perHost.get(host) === URLS_PER_HOST && platform.config.delayMs > 0) break;
    perHost.set(host, (perHost.get(host) ?? 0) + 1);
    urls++;
  }
  const since = platform.now();
  const identity = { cookies: new Cookies(), ...options.identity };
  const results = await Promise.all(
    sources
      .slice(start, end)
      .map((source) =>
        source.kind === "record" ? source : loadSource(platform, source, { ...options, identity, since }),
      ),
  );
  await identity.cookies.save();
  const busy = results.indexOf("busy");
  const loaded = results.slice(0, busy < 0 ? undefined : busy) as Loaded<Result>["loaded"];
  if (loaded.length === 0) await sleep(platform.config.delayMs);
  const done = start + loaded.length;
  return { loaded, next: done < sources.length ? done : undefined, progress: { done, total: sources.length } };
}
