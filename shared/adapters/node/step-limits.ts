import { SECOND } from "../../text/duration.ts";

export interface Limits {
  seconds: number;
  megabytes: number;
}

/** For one step, which is mostly the reading of one page. */
export const LIMITS: Limits = { seconds: 30, megabytes: 512 };

export const CHECK_MS = 50;
/** Longer than a thread takes to start and load its code. */
const SLOW_MS = SECOND;

/** What one step has used, as seen from outside its thread every `CHECK_MS`. */
export class Usage {
  /** Counted in checks, so that a machine which sleeps uses none. */
  ms = 0;
  #leastMemory = Infinity;
  #growth = 0;

  get isSlow(): boolean {
    return this.ms >= SLOW_MS;
  }

  /** A thread's own limit covers its heap and not its buffers, so the whole process's memory is watched. */
  sample(): void {
    this.ms += CHECK_MS;
    // Most steps end before a second check, and asking for the memory stalls while other threads allocate.
    if (this.ms === CHECK_MS) return;
    const processMemory = process.memoryUsage.rss();
    this.#leastMemory = Math.min(this.#leastMemory, processMemory);
    this.#growth = processMemory - this.#leastMemory;
  }

  /** The limit that the step has passed. For memory that is not `certain`, since another thread may have taken it. */
  excess({ seconds, megabytes }: Limits): { reason: string; certain: boolean } | undefined {
    if (this.#growth > megabytes * 2 ** 20)
      return { reason: `it takes more than ${megabytes} MB of memory to read`, certain: false };
    if (this.ms > seconds * SECOND) return { reason: `it takes more than ${seconds} seconds to read`, certain: true };
    return undefined;
  }
}
