import type { Blobs } from "./blobs.ts";
import type { BrowserSource } from "./browser.ts";
import type { Mailer } from "./mailer.ts";
import type { SentenceModel } from "./model.ts";
import type { Queue } from "./queue.ts";
import type { Secrets } from "./secrets.ts";
import type { Table } from "./table.ts";

/** A pure, CPU-heavy function that a host may run on another thread. Its input and output must be cloneable. */
export interface Step<Input, Output> {
  name: string;
  /** Its work grows with the store. Any other step is stopped at the limits on time and memory, with a `Refusal`. */
  unlimited?: true;
  run(input: Input): Output | Promise<Output>;
}

export interface Config {
  /** The least time between two requests to one host. */
  delayMs: number;
  /** Private or loopback ranges that may be fetched, in CIDR form. */
  allowNetworks: string[];
  /** How long a task works before it hands over to its next turn. */
  turnMs: number;
  /** How long work gathers before it is committed: short where writes are free, long where each is billed. */
  gatherMs: number;
  /** How many lanes a large crawl of many hosts spreads over. Unset, it keeps one, which is all that one process needs. */
  lanes?: number;
}

export interface Process {
  /** Unique to this run of this process. */
  id: string;
  /** True only when that process has certainly ended, so that its leases need not be waited out. */
  hasEnded(id: string): boolean;
  /** Aborted when the process is asked to stop. Tasks then commit what they have and return. */
  stopping: AbortSignal;
}

export type Log = (level: "info" | "warn" | "error", message: string, fields?: Record<string, unknown>) => void;

/** All that the product needs from where it runs. */
export interface Platform {
  table: Table;
  blobs: Blobs;
  queue: Queue;
  mailer: Mailer;
  secrets: Secrets;
  config: Config;
  process: Process;
  log: Log;
  now(): number;
  /** Loads it on first use. Undefined where there is none, which may change while a process runs. */
  model(): Promise<SentenceModel | undefined>;
  /** Where it is unset, Vortal looks for a browser on this machine. */
  browser?(): Promise<BrowserSource | undefined>;
  compute<Input, Output>(step: Step<Input, Output>, input: Input): Promise<Output>;
}

/** State that lasts as long as a platform does: connection pools and caches, never the truth. */
export function perPlatform<T>(create: (platform: Platform) => T): (platform: Platform) => T {
  const made = new WeakMap<Platform, T>();
  return (platform) => {
    if (!made.has(platform)) made.set(platform, create(platform));
    return made.get(platform) as T;
  };
}
