import type { Failure, Health, Trouble } from "../../monitor/health.ts";
import type { TaskKind } from "../../work/task.ts";
import type { ShownValue } from "../compare/baseline.ts";
import type { Watch } from "../definition.ts";
import type { Part } from "../history/parts.ts";

/** A watch's task state. Every check writes it, so it stays small, and the baseline lies in a part of its own. */
export interface CheckState {
  /** The number of the latest entry of the history. */
  version: number;
  checkedAt?: number;
  changedAt?: number;
  baseline?: Part;
  /** Of the last page that was examined, so that the same bytes are not read again. */
  digest?: string;
  /** The watch's revision at that time. */
  revision?: number;
  /** The address, once its page has been rendered. With `render: auto` it then always is. */
  rendered?: string;
  /** Its requests prefer a type and a language. Those behind a baseline from format 1 did not, and never will. */
  prefers?: true;
  /** A second fetch of that page read differently, so the same bytes may yet be a change. */
  unsteady?: true;
  /** Of a reading whose second fetch failed. The next check may confirm it. */
  unconfirmed?: string;
  /** What is wrong with the page as it was last read. */
  problem?: Failure;
  trouble?: Trouble;
  /** Why a difference was last passed over, so that the history says it once. */
  note?: string;
  /** The first few values, for the list. */
  preview?: Record<string, ShownValue>;
}

export const CHECK: TaskKind = { kind: "watch.check", queue: "check" };
export const PURGE: TaskKind = { kind: "watch.purge", queue: "job" };

export type WatchRef = Pick<Watch, "name" | "id">;

export const taskIdOf = ({ name, id }: WatchRef): string => `${name}/${id}`;

export function refOf(taskId: string): WatchRef {
  const [name, id] = taskId.split("/") as [string, string];
  return { name, id };
}

export function healthOf({ trouble, problem }: Partial<CheckState>): { state: Health; reason?: string } {
  const { state = "ok", reason } = trouble ?? problem ?? {};
  return { state, reason };
}
