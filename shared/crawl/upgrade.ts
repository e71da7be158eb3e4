import type { Platform } from "../ports/platform.ts";
import { updateRecord } from "../ports/records.ts";
import { SECOND } from "../text/duration.ts";
import { wake } from "../work/due.ts";
import { listTasks, taskKey } from "../work/task.ts";
import { parseLaneId, runKey } from "./keys.ts";
import type { Visited } from "./lane/events.ts";
import { LANE } from "./lane/state.ts";
import type { CrawlSession } from "./session/session.ts";

/** Soon, but not within the short command that happened to open the store. */
const MEND_AFTER_MS = 10 * SECOND;

type Fields = Record<string, unknown>;

function renamed(fields: Fields | undefined, from: string, to: string): Fields | undefined {
  if (fields?.[from] === undefined) return fields;
  const { [from]: value, ...rest } = fields;
  return { ...rest, [to]: value };
}

/** Each lane upgrades itself in its next turn, since that work grows with its pages. */
export async function upgrade(platform: Platform): Promise<void> {
  for (const id of (await listTasks(platform, LANE)).keys()) {
    const run = runKey(parseLaneId(id).topicId);
    await updateRecord<Fields>(platform.table, run, (fields) => renamed(fields, "wish", "desiredState"));
    await updateRecord<{ state?: Fields }>(
      platform.table,
      taskKey(LANE, id),
      (task) => task && { ...task, state: renamed(task.state, "offspring", "forks") },
    );
    await wake(platform, LANE, id);
  }
}

/**
 * Format 1 let an outage replace pages, and never asked for them again. So every URL is made due, and forgets the
 * validators that may be a maintenance page's. Its copy is read anew, for the title and features that are now kept.
 */
export const upgradeVisit = (visit: Visited): Visited => ({
  ...visit,
  page: visit.page && { ...visit.page, scoring: "" },
  freshness: { at: 0, speedup: 0 },
});

export async function upgradeLane(session: CrawlSession): Promise<void> {
  const { platform, lane, pending } = session;
  for (const { visit } of lane.visited()) pending.record(upgradeVisit(visit!));
  await session.commit({ format: 2, scoring: undefined }, { refreshAt: platform.now() + MEND_AFTER_MS });
  if (lane.isFull) await session.checkpoint();
}
