import type { Platform, Step } from "../ports/platform.ts";
import type { Job } from "./job.ts";
import type { Task } from "./task.ts";

/** A subject's part of a backup, as logical records that are plain JSON and hold no secrets. */
export interface Archive {
  /** One page of records, under 3 MB of JSON unless one record alone is larger. Records come in an order in which they can be restored. */
  export(platform: Platform, cursor: string | undefined): Promise<{ records: unknown[]; next?: string }>;
  /** Checks and stores any run of records, in order. Safe to repeat. Returns what the user should be told. */
  restore(platform: Platform, records: unknown[]): Promise<string[]>;
}

/**
 * What a subject does outside a request. Each task kind, job name and step name starts with the subject's folder
 * and a dot, which is how a worker finds it without loading the others.
 */
export interface Background {
  tasks?: Task<unknown, unknown>[];
  jobs?: Job<never, unknown, unknown>[];
  steps?: Step<never, unknown>[];
  archive?: Archive;
  /** Frees what the subject keeps for a topic that was removed. Safe to repeat. */
  purgeTopic?(platform: Platform, topicId: string): Promise<void>;
  /** Runs daily, to delete what has expired or what a turn that died left behind. */
  sweep?(platform: Platform): Promise<void>;
}
