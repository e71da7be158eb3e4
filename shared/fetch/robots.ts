import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import { DAY, MINUTE, SECOND } from "../text/duration.ts";
import { attempt, type FetchOptions, followRedirects } from "./attempt.ts";
import { type Fetched, type FetchedPage, isPassing } from "./outcome.ts";
import { paceOf } from "./pace.ts";
import { MAX_ROBOTS_BYTES, parseRobots, type RobotsRules } from "./robots-rules.ts";

export const ROBOTS_FILES = "robots";

interface RobotsRecord {
  packed: string;
  expiresAt: number;
  /** Until when a file that had rules is remembered, in case an outage takes its place. */
  keptUntil?: number;
  /** The site now says that there is no such file. */
  isLifted?: boolean;
}

/** The rules, or why they could not be read. Until they are, nothing else on that origin is fetched. */
export type Robots = { kind: "rules"; rules: RobotsRules } | Exclude<Fetched, FetchedPage>;

const MAX_STORED_BYTES = 300 * 1024;
/** Long enough for everyone waiting on one origin to share a failure. */
const FAILURE_KEPT_MS = SECOND;

/** As long as RFC 9309 lets a crawler rely on a file that it cannot read again. */
const RULES_KEPT_MS = 30 * DAY;

const cacheOf = perPlatform(() => new LRUCache<string, { robots: Promise<Robots>; expiresAt: number }>({ max: 5000 }));

/** `absent` is a 4xx. `page` is a web page or a blank one, as a site that is down serves at every address. */
type Download = Buffer | "absent" | "page";

async function download(platform: Platform, origin: string, options: FetchOptions): Promise<Download | Robots> {
  const { patienceMs, signal, proxy } = options;
  const headers = { accept: "text/plain, */*;q=0.8" };
  const fetched = await followRedirects(`${origin}/robots.txt`, { patienceMs, signal, proxy, headers }, (url, hop) =>
    attempt(platform, url, hop),
  );
  // With no answer at all, the fault is the site's and not the file's.
  if (isPassing(fetched))
    return fetched.response ? { ...fetched, reason: `robots.txt could not be read: ${fetched.reason}` } : fetched;
  if (fetched.kind === "later" || (fetched.kind === "refused" && fetched.by === "network-guard")) return fetched;
  if (fetched.kind !== "page") return "absent";
  const file = fetched.body.subarray(0, MAX_ROBOTS_BYTES);
  const text = file.toString("latin1");
  const isFile =
    /^[^<\n]*(user-agent|sitemap)\s*:/im.test(text) || (/^text\/plain/i.test(fetched.type) && !/^\s*</.test(text));
  return isFile ? file : "page";
}

function recordAfter(earlier: RobotsRecord | undefined, file: Download, now: number): RobotsRecord {
  if (typeof file === "string" && (earlier?.keptUntil ?? 0) > now) {
    return { ...earlier!, isLifted: file === "absent", expiresAt: now + MINUTE };
  }
  // RFC 9309: a file that is unavailable, as against unreachable, allows everything.
  const rules = typeof file === "string" ? "" : file;
  const keptUntil = rules.length > 0 ? now + RULES_KEPT_MS : undefined;
  return { packed: deflateRawSync(rules).toString("base64"), expiresAt: now + DAY, keptUntil };
}

/** What one topic's or watch's proxy says of a site is not taken for the others. */
const nameOf = ({ origin }: URL, { proxy }: FetchOptions): string =>
  proxy ? `${origin} ${new URL(proxy).origin}` : origin;

async function load(platform: Platform, url: URL, options: FetchOptions): Promise<[Robots, expiresAt: number]> {
  const key = { pk: ROBOTS_FILES, sk: nameOf(url, options) };
  let record = await readRecord<RobotsRecord>(platform.table, key);
  if (!record || record.expiresAt <= platform.now()) {
    const file = await download(platform, url.origin, options);
    if (typeof file !== "string" && "kind" in file)
      return [file, "retryAt" in file ? platform.now() + FAILURE_KEPT_MS : 0];
    record = recordAfter(record, file, platform.now());
    if (record.packed.length < MAX_STORED_BYTES) await writeRecord(platform.table, key, record);
  }
  const rules = parseRobots(
    url.origin,
    record.isLifted ? Buffer.alloc(0) : inflateRawSync(Buffer.from(record.packed, "base64")),
  );
  return [{ kind: "rules", rules }, record.expiresAt];
}

/** An origin's robots.txt, read at most once a day by all processes together. */
export async function robotsOf(platform: Platform, url: URL, options: FetchOptions = {}): Promise<Robots> {
  const cache = cacheOf(platform);
  const name = nameOf(url, options);
  let cached = cache.get(name);
  if (!cached || cached.expiresAt <= platform.now()) {
    const loading = load(platform, url, options);
    const entry = { robots: loading.then(([robots]) => robots), expiresAt: Infinity };
    loading.then(
      ([, expiresAt]) => Object.assign(entry, { expiresAt }),
      () => cache.delete(name),
    );
    cache.set(name, entry);
    cached = entry;
  }
  const robots = await cached.robots;
  if (robots.kind === "rules") paceOf(platform, url).askedDelayMs = robots.rules.delayMs;
  return robots;
}
