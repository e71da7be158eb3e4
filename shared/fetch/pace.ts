import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { HostLock, type Taken } from "./host-lock.ts";

/** With no delay, a host is asked over this many connections. */
export const CONNECTIONS_PER_HOST = 16;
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
  readonly #lock: HostLock;
  readonly #line: (() => void)[] = [];
  #active = 0;
  #lastAnswer = 0;
  #pausedUntil = 0;
  #sharedPause: Promise<number> | undefined;

  constructor(platform: Platform, host: string) {
    this.#platform = platform;
    this.#lock = new HostLock(platform, host);
  }

  get #delayMs(): number {
    return Math.max(this.#platform.config.delayMs, this.askedDelayMs);
  }

  get #connections(): number {
    return this.#delayMs > 0 ? 1 : CONNECTIONS_PER_HOST;
  }

  get #freeAt(): number {
    return this.#delayMs > 0 ? this.#lastAnswer + this.#delayMs + MARGIN_MS : 0;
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
      if (this.#delayMs > 0) await this.#lock.release(this.#freeAt);
      const next = this.#active <= this.#connections ? this.#line.shift() : undefined;
      if (next) next();
      else this.#active--;
    }
  }

  /** Keeps every process away from the host, as a Retry-After asks. */
  pause(until: number): Promise<void> {
    this.#pausedUntil = Math.max(this.#pausedUntil, until);
    return this.#lock.pause(until);
  }

  async #awaitTurn({ startBy, signal }: Waiting): Promise<void> {
    const { now } = this.#platform;
    for (;;) {
      signal?.throwIfAborted();
      const turn = await this.#nextTurn(startBy);
      if (turn.kind === "too-late") throw new HostBusy(turn.start);
      if (turn.kind === "contended" && now() >= startBy) throw new HostBusy(now() + 2 * this.#delayMs);
      const until = turn.kind === "contended" ? now() + Math.min(this.#delayMs / 2, SECOND) : turn.start;
      while (now() < until) await sleep(Math.min(until - now(), SECOND), undefined, { signal });
      if (turn.kind === "taken" && this.#pausedUntil <= now()) return;
    }
  }

  async #nextTurn(startBy: number): Promise<Taken> {
    const { now } = this.#platform;
    if (this.#delayMs > 0) return this.#lock.take(Math.max(this.#pausedUntil, this.#freeAt), startBy, this.#delayMs);
    // With no pace to agree on, the table is asked only once, for a pause.
    this.#sharedPause ??= this.#lock.pausedUntil().catch(() => 0);
    const start = Math.max(await this.#sharedPause, this.#pausedUntil, now());
    return { kind: start > Math.max(startBy, now()) ? "too-late" : "taken", start };
  }
}

const pacesOf = perPlatform(
  (platform) => new LRUCache<string, HostPace>({ max: 50_000, memoMethod: (host) => new HostPace(platform, host) }),
);

export const paceOf = (platform: Platform, url: URL): HostPace => pacesOf(platform).memo(url.hostname);
