import { LRUCache } from "lru-cache";
import { SECOND } from "../text/duration.ts";
import { Refusal } from "../text/refusal.ts";

/** Searching as one types makes about ten requests a second. */
const PER_SECOND = 30;
const BURST = 300;

/** Limits the requests that each visitor makes without a valid token. */
export class RateLimit {
  /** By visitor: when its requests so far would have ended, had they come at the steady rate. */
  readonly #busyUntil = new LRUCache<string, number>({ max: 100_000 });

  spend(visitor: string, now: number): void {
    const busyUntil = Math.max(this.#busyUntil.get(visitor) ?? 0, now) + SECOND / PER_SECOND;
    if (busyUntil - now > (BURST / PER_SECOND) * SECOND) {
      throw new Refusal(
        `Without a token, the limit is ${PER_SECOND} requests a second. Slow down, or send one.`,
        "too-fast",
      );
    }
    this.#busyUntil.set(visitor, busyUntil);
  }
}
