import type { Platform, Step } from "../ports/platform.ts";
import type { Job } from "./job.ts";
import type { Task } from "./task.ts";

/** A folder's part of a backup, as logical records that are plain JSON and hold no secrets. */
export interface BackupSection {
  /** One page of records, under 3 MB of JSON unless one record alone is larger. Records come in an order in which they can be restored. */
  export(platform: Platform, cursor: string | undefined): Promise<{ records: unknown[]; next?: string }>;
  /** Checks and stores any run of records, in order. Safe to repeat. Returns what the user should be told. */
  restore(platform: Platform, records: unknown[]): Promise<string[]>;
}

/** A folder's steps.ts lists them apart from its handlers, so that the threads which run them load no more. */
export type Steps = Step<never, unknown>[];

/**
 * What a folder does outside a request. Each task kind, job name and step name starts with the folder's name
 * and a dot, which is how a worker finds it without loading the others.
 */
export interface Handlers {
  tasks?: Task<unknown, unknown>[];
  jobs?: Job<never, unknown, unknown>[];
  backup?: BackupSection;
  /** Frees what the folder keeps for a topic that was removed. Safe to repeat. */
  purgeTopic?(platform: Platform, topicId: string): Promise<void>;
  /** Runs daily, to delete what has expired or what a turn that died left behind. */
  sweep?(platform: Platform): Promise<void>;
  /**
   * Brings the folder's records from format 1 to format 2, before anything else reads them. Safe to repeat.
   * Requests wait for it, so work that grows with the pages is left to a task that it wakes.
   */
  upgrade?(platform: Platform): Promise<void>;
}
