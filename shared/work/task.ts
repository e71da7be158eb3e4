import type { Platform } from "../ports/platform.ts";
import type { QueueName } from "../ports/queue.ts";
import { decode, readRecord, scanItems } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";

/** One run of a task, during which it alone holds the task's lease. */
export interface Turn<State, Effect = never> {
  readonly id: string;
  /** As last committed. */
  readonly state: State | undefined;
  /** When to stop taking on more work. */
  readonly deadline: number;
  /**
   * Stores the state and the effects that must follow in one conditional write, then delivers the effects.
   * Throws `LeaseLost` if another worker has taken over. An undefined state removes the task's record.
   */
  commit(state: State | undefined, effects?: Effect[]): Promise<void>;
  /** Has the write that ends the turn store this state. It saves a write where nothing must follow. */
  keep(state: State): void;
}

/** What it takes to wake a task, for folders that may not import the code that runs it. */
export interface TaskKind {
  kind: string;
  queue: QueueName;
}

/** Background work: a lane, an index, a watch. Each instance has an id, a state, a lease, an outbox and a due time. */
export interface Task<State, Effect = never> extends TaskKind {
  /** Works for one turn, and returns when the task should run again, if ever. Must be safe to redo. */
  run(turn: Turn<State, Effect>, platform: Platform): Promise<number | undefined>;
  /** Carries out committed effects. Must be idempotent: it is repeated until it is known to have finished. */
  deliver?(effects: Effect[], platform: Platform, id: string): Promise<void>;
}

export interface Due {
  at: number;
  ticket: string;
}

export interface TaskRecord<State = unknown, Effect = unknown> {
  state?: State;
  outbox?: Effect[];
  due?: Due;
  /** `due` is the entry being served. It stays listed, so that the tick finds a turn that died. */
  lease?: { holder: string; token: string; until: number; due: Due };
  /** Set while turns keep throwing. */
  failing?: { count: number; reason: string };
}

const partitionOf = (kind: string): string => `task/${kind}`;

export const taskKey = ({ kind }: TaskKind, id: string): Key => ({ pk: partitionOf(kind), sk: id });

export function readTask<State, Effect>(
  platform: Platform,
  task: Task<State, Effect> | TaskKind,
  id: string,
): Promise<TaskRecord<State, Effect> | undefined> {
  return readRecord(platform.table, taskKey(task, id));
}

/** Every instance of a task, by id. */
export async function listTasks<State, Effect>(
  platform: Platform,
  task: Task<State, Effect> | TaskKind,
): Promise<Map<string, TaskRecord<State, Effect>>> {
  const records = new Map<string, TaskRecord<State, Effect>>();
  for await (const item of scanItems(platform.table, partitionOf(task.kind))) records.set(item.sk, decode(item.value));
  return records;
}
