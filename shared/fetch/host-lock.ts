import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { SECOND } from "../text/duration.ts";

export const HOSTS = "host";

/** A process's hold on a host, or its place as next in line. */
interface Claim {
  by: string;
  until: number;
}

/** Shared by every process. */
interface HostRecord {
  /** Held from before a request until its answer, since only then is the server known to have seen it. */
  held?: Claim;
  /** Keeps a busy holder from taking the host again and again. */
  next?: Claim;
  freeAt: number;
  pausedUntil: number;
  expiresAt: number;
}

/** Longer than a request may take. */
const HOLD_MS = 40 * SECOND;
const RELEASE_TRIES = 3;
const UNUSED: HostRecord = { freeAt: 0, pausedUntil: 0, expiresAt: 0 };

export type Taken = { kind: "taken" | "too-late"; start: number } | { kind: "contended" };

/** The right to ask one host, agreed between processes through the table. */
export class HostLock {
  readonly #platform: Platform;
  readonly #key: Key;

  constructor(platform: Platform, host: string) {
    this.#platform = platform;
    this.#key = { pk: HOSTS, sk: host };
  }

  /** Takes the host for a request at `ready` or later, unless that could not start by `startBy`. */
  async take(ready: number, startBy: number, delayMs: number): Promise<Taken> {
    const { process, now } = this.#platform;
    const isRival = (claim?: Claim): boolean =>
      claim !== undefined && claim.by !== process.id && claim.until > now() && !process.hasEnded(claim.by);
    let taken: Taken = { kind: "contended" };
    await this.#update((record) => {
      const { held, next, freeAt, pausedUntil } = record;
      taken = { kind: "contended" };
      if (isRival(next)) return record;
      if (isRival(held))
        return next?.by === process.id && next.until >= startBy
          ? record
          : { ...record, next: { by: process.id, until: startBy } };
      // A holder that died may have asked the host a moment ago.
      const afterDeath = held && held.by !== process.id ? now() + delayMs : 0;
      const start = Math.max(ready, now(), freeAt, pausedUntil, afterDeath);
      taken = { kind: start > Math.max(startBy, now()) ? "too-late" : "taken", start };
      if (taken.kind === "taken")
        return { ...record, freeAt: start, held: { by: process.id, until: start + HOLD_MS }, next: undefined };
      return next || afterDeath ? { ...record, freeAt: start, held: undefined, next: undefined } : record;
    });
    return taken;
  }

  /** Never throws: an answer in hand is worth more, and the hold runs out by itself. */
  async release(freeAt: number): Promise<void> {
    const { id } = this.#platform.process;
    const released = (record: HostRecord): HostRecord =>
      record.held?.by === id ? { ...record, held: undefined, freeAt: Math.max(record.freeAt, freeAt) } : record;
    for (let tried = 0; tried < RELEASE_TRIES; tried++) {
      try {
        return await this.#update(released);
      } catch {}
    }
  }

  pause(until: number): Promise<void> {
    return this.#update((record) => (record.pausedUntil < until ? { ...record, pausedUntil: until } : record));
  }

  async pausedUntil(): Promise<number> {
    return (await readRecord<HostRecord>(this.#platform.table, this.#key))?.pausedUntil ?? 0;
  }

  async #update(change: (record: HostRecord) => HostRecord): Promise<void> {
    await updateRecord<HostRecord>(this.#platform.table, this.#key, (stored) => {
      const record = change(stored ?? UNUSED);
      if (record === (stored ?? UNUSED)) return stored;
      return { ...record, expiresAt: Math.max(record.freeAt, record.pausedUntil, record.held?.until ?? 0) };
    });
  }
}
