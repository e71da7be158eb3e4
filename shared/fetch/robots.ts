import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import { DAY, SECOND } from "../text/duration.ts";
import { attempt, type FetchOptions, followRedirects } from "./attempt.ts";
import { type Fetched, type FetchedPage, isPassing } from "./outcome.ts";
import { paceOf } from "./pace.ts";
import { MAX_ROBOTS_BYTES, parseRobots, type RobotsRules } from "./robots-rules.ts";

export const ROBOTS_FILES = "robots";

interface RobotsRecord {
  packed: string;
  expiresAt: number;
}

/** The rules, or why they could not be read. Until they are, nothing else on that origin is fetched. */
export type Robots = { kind: "rules"; rules: RobotsRules } | Exclude<Fetched, FetchedPage>;

const MAX_STORED_BYTES = 300 * 1024;
/** Long enough for everyone waiting on one origin to share a failure. */
const FAILURE_KEPT_MS = SECOND;

const cacheOf = perPlatform(() => new LRUCache<string, { robots: Promise<Robots>; expiresAt: number }>({ max: 5000 }));

async function download(platform: Platform, origin: string, options: FetchOptions): Promise<Buffer | Robots> {
  const { patienceMs, signal } = options;
  const fetched = await followRedirects(`${origin}/robots.txt`, { patienceMs, signal }, (url, hop) =>
    attempt(platform, url, hop),
  );
  if (isPassing(fetched)) return { ...fetched, reason: `robots.txt could not be read: ${fetched.reason}` };
  if (fetched.kind === "later" || (fetched.kind === "refused" && fetched.by === "network-guard")) return fetched;
  // RFC 9309: a file that is unavailable, as against unreachable, allows everything.
  return fetched.kind === "page" ? fetched.body.subarray(0, MAX_ROBOTS_BYTES) : Buffer.alloc(0);
}

async function load(platform: Platform, url: URL, options: FetchOptions): Promise<[Robots, expiresAt: number]> {
  const key = { pk: ROBOTS_FILES, sk: url.origin };
  let record = await readRecord<RobotsRecord>(platform.table, key);
  if (!record || record.expiresAt <= platform.now()) {
    const file = await download(platform, url.origin, options);
    if (!Buffer.isBuffer(file)) return [file, "retryAt" in file ? platform.now() + FAILURE_KEPT_MS : 0];
    record = { packed: deflateRawSync(file).toString("base64"), expiresAt: platform.now() + DAY };
    if (record.packed.length < MAX_STORED_BYTES) await writeRecord(platform.table, key, record);
  }
  const rules = parseRobots(url.origin, inflateRawSync(Buffer.from(record.packed, "base64")));
  return [{ kind: "rules", rules }, record.expiresAt];
}

/** An origin's robots.txt, read at most once a day by all processes together. */
export async function robotsOf(platform: Platform, url: URL, options: FetchOptions = {}): Promise<Robots> {
  const cache = cacheOf(platform);
  let cached = cache.get(url.origin);
  if (!cached || cached.expiresAt <= platform.now()) {
    const loading = load(platform, url, options);
    const entry = { robots: loading.then(([robots]) => robots), expiresAt: Infinity };
    loading.then(
      ([, expiresAt]) => Object.assign(entry, { expiresAt }),
      () => cache.delete(url.origin),
    );
    cache.set(url.origin, entry);
    cached = entry;
  }
  const robots = await cached.robots;
  if (robots.kind === "rules") paceOf(platform, url).askedDelayMs = robots.rules.delayMs;
  return robots;
}
