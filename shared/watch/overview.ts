import type { Failure } from "../monitor/health.ts";
import { type Status, statusOf } from "../monitor/status.ts";
import type { Platform } from "../ports/platform.ts";
import { decode } from "../ports/records.ts";
import { type TaskRecord, taskKey } from "../work/task.ts";
import { CHECK, type CheckState, taskIdOf } from "./check/state.ts";
import type { ShownValue } from "./compare/baseline.ts";
import type { Watch } from "./definition.ts";

export interface WatchRow extends Status {
  name: string;
  url: string;
  tags: string[];
  changedAt?: number;
  /** The first three, shortened. */
  values: Record<string, ShownValue>;
}

const NO_LOGIN: Failure = { state: "failing", reason: "a backup holds no login; add the watch again with its login" };

function rowOf(watch: Watch, record: TaskRecord<CheckState> = {}): WatchRow {
  const { checkedAt, changedAt, trouble, problem, preview = {} } = record.state ?? {};
  const failure = watch.paused === "needs-login" ? NO_LOGIN : (trouble ?? problem);
  return {
    name: watch.name,
    url: watch.url,
    tags: watch.tags ?? [],
    ...statusOf(watch, record, checkedAt, failure),
    changedAt,
    values: preview,
  };
}

export async function rowsOf({ table }: Platform, watches: Watch[]): Promise<WatchRow[]> {
  const records = await table.getMany(watches.map((watch) => taskKey(CHECK, taskIdOf(watch))));
  return watches.map((watch, at) => rowOf(watch, records[at] && decode(records[at].value)));
}
