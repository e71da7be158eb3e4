import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { SECOND } from "../text/duration.ts";

export const HOSTS = "host";

/** Shared by every process. Whoever reserved last may start requests until `windowEnd`. */
interface HostRecord {
  holder: string;
  windowEnd: number;
  /** When another process may start: the window's end and a delay. */
  freeAt: number;
  pausedUntil: number;
  expiresAt: number;
}

/** With no delay, a host is asked over this many connections. */
export const CONNECTIONS_PER_HOST = 16;
/** A window's length. It absorbs a late timer or a slow connection, and is the price of changing hands. */
const WINDOW_MS = 500;
/** Keeps the gap whole for a server whose clock counts in milliseconds. */
const MARGIN_MS = 2;

/** The host may not be asked within the caller's patience. */
export class HostBusy extends Error {
  readonly until: number;

  constructor(until: number) {
    super("the host may not be asked again yet");
    this.until = until;
  }
}

export interface Waiting {
  /** The latest time at which the caller still wants to start. */
  startBy: number;
  signal?: AbortSignal;
}

/** Spaces the requests to one host, across topics, watches and processes. */
export class HostPace {
  /** The host's own Crawl-delay. */
  askedDelayMs = 0;
  readonly #platform: Platform;
  readonly #key: Key;
  readonly #line: (() => void)[] = [];
  #active = 0;
  #lastAnswer = 0;
  #pausedUntil = 0;
  #sharedPause: Promise<HostRecord | undefined> | undefined;

  constructor(platform: Platform, host: string) {
    this.#platform = platform;
    this.#key = { pk: HOSTS, sk: host };
  }

  get #delayMs(): number {
    return Math.max(this.#platform.config.delayMs, this.askedDelayMs);
  }

  /**
   * Runs `request` in the host's next free moment. The delay counts from the answer, which the request calls
   * `answered` to mark: only then is the server known to have seen it.
   */
  async run<T>(waiting: Waiting, request: (answered: () => void) => Promise<T>): Promise<T> {
    const earliest = this.#platform.now() + this.#line.length * this.#delayMs;
    if (this.#line.length > 0 && this.#delayMs > 0 && earliest > waiting.startBy) throw new HostBusy(earliest);
    if (this.#active < this.#connections) this.#active++;
    else await new Promise<void>((resolve) => this.#line.push(resolve));
    try {
      await this.#awaitTurn(waiting);
      let answeredAt: number | undefined;
      try {
        return await request(() => {
          answeredAt = this.#platform.now();
        });
      } finally {
        this.#lastAnswer = answeredAt ?? this.#platform.now();
      }
    } finally {
      const next = this.#active <= this.#connections ? this.#line.shift() : undefined;
      if (next) next();
      else this.#active--;
    }
  }

  /** Keeps every process away from the host, as a Retry-After asks. */
  async pause(until: number): Promise<void> {
    this.#pausedUntil = Math.max(this.#pausedUntil, until);
    await updateRecord<HostRecord>(this.#platform.table, this.#key, (record) => {
      const pausedUntil = Math.max(record?.pausedUntil ?? 0, until);
      const expiresAt = Math.max(record?.expiresAt ?? 0, pausedUntil);
      return { holder: "", windowEnd: 0, freeAt: 0, ...record, pausedUntil, expiresAt };
    });
  }

  get #connections(): number {
    return this.#delayMs > 0 ? 1 : CONNECTIONS_PER_HOST;
  }

  async #awaitTurn({ startBy, signal }: Waiting): Promise<void> {
    const { now, table } = this.#platform;
    if (this.#delayMs === 0 && !this.#sharedPause) {
      this.#sharedPause = readRecord<HostRecord>(table, this.#key).catch(() => undefined);
      this.#pausedUntil = Math.max(this.#pausedUntil, (await this.#sharedPause)?.pausedUntil ?? 0);
    }
    // A window that a slow store or a late timer has let pass is followed by a longer one, which cannot go on for ever.
    for (let windowMs = WINDOW_MS; ; windowMs *= 2) {
      signal?.throwIfAborted();
      const paced = this.#delayMs > 0;
      const ready = Math.max(now(), this.#pausedUntil, paced ? this.#lastAnswer + this.#delayMs + MARGIN_MS : 0);
      const start = paced ? await this.#reserve(ready, startBy, windowMs) : ready;
      if (start > Math.max(startBy, now())) throw new HostBusy(start);
      while (now() < start) await sleep(Math.min(start - now(), SECOND), undefined, { signal });
      if (this.#pausedUntil > now()) continue;
      // Half the window is left for the request to reach the server. A later start needs a new window.
      if (!paced || now() <= start + windowMs / 2) return;
    }
  }

  /** Returns when the next window starts, and reserves it unless that is too late for the caller. */
  async #reserve(ready: number, startBy: number, windowMs: number): Promise<number> {
    const { process, now, table } = this.#platform;
    let start = ready;
    await updateRecord<HostRecord>(table, this.#key, (record) => {
      const othersUntil = record && record.holder !== process.id ? record.freeAt : 0;
      const pausedUntil = record?.pausedUntil ?? 0;
      start = Math.max(ready, now(), othersUntil, pausedUntil);
      if (start > Math.max(startBy, now())) return record;
      const windowEnd = start + windowMs;
      const freeAt = windowEnd + this.#delayMs;
      return { holder: process.id, windowEnd, freeAt, pausedUntil, expiresAt: freeAt };
    });
    return start;
  }
}

const pacesOf = perPlatform(
  (platform) => new LRUCache<string, HostPace>({ max: 50_000, memoMethod: (host) => new HostPace(platform, host) }),
);

export const paceOf = (platform: Platform, url: URL): HostPace => pacesOf(platform).memo(url.hostname);
