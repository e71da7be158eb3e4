import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { wake } from "../work/due.ts";
import { listTasks } from "../work/task.ts";
import type { Visited } from "./lane/events.ts";
import { LANE } from "./lane/state.ts";
import type { CrawlSession } from "./session/session.ts";

/** Soon, but not within the short command that happened to open the store. */
const MEND_AFTER_MS = 10 * SECOND;

/** Each lane upgrades itself in its next turn, since that work grows with its pages. */
export async function upgrade(platform: Platform): Promise<void> {
  for (const id of (await listTasks(platform, LANE)).keys()) await wake(platform, LANE, id);
}

/**
 * Format 1 let an outage replace pages, and never asked for them again. So every URL is made due, and forgets the
 * validators that may be a maintenance page's. Its copy is read anew, for the title and features that are now kept.
 */
export const upgradeVisit = (visit: Visited): Visited => ({
  ...visit,
  page: visit.page && { ...visit.page, scoring: "" },
  freshness: { at: 0, haste: 0 },
});

export async function upgradeLane(session: CrawlSession): Promise<void> {
  const { platform, lane, pending } = session;
  for (const { visit } of lane.visited()) pending.record(upgradeVisit(visit!));
  await session.commit({ format: 2, scoring: undefined }, { refreshAt: platform.now() + MEND_AFTER_MS });
}
