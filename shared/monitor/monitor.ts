import type { Alert } from "../alert/alert.ts";
import { raiseAlerts } from "../alert/raise.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { wake } from "../work/due.ts";
import { runHere } from "../work/run.ts";
import type { Task, TaskKind, Turn } from "../work/task.ts";

export interface Pausable {
  /** Why its schedule is stopped. Only "check now" checks it meanwhile. */
  paused?: string;
}

/** A check that has ended. */
export interface Ended {
  /** When to check again, if sooner than the schedule says. */
  retryAt?: number;
}

/** A kind of thing that is checked on a schedule: a watch, or a price watch. Each has a task of its own. */
export interface Monitor<Watched extends Pausable, State, Effect, Result extends Ended> extends TaskKind {
  /** Undefined once it is removed. */
  find(platform: Platform, id: string): Promise<Watched | undefined>;
  nextRun(watched: Watched, now: number): number;
  /**
   * Checks, and commits what it finds. It gives a time instead if the check must go on then.
   * `askedAt` is when the user asked for it, and no page from before that may be used.
   */
  check(turn: Turn<State, Effect>, platform: Platform, watched: Watched, askedAt?: number): Promise<Result | number>;
  /** History and alerts travel in one outbox, so that neither can be lost without the other. Safe to repeat. */
  writeHistory(platform: Platform, id: string, effects: Effect[]): Promise<unknown>;
  alertsOf(effect: Effect, id: string): Alert[];
}

/** The task that keeps a monitor's schedule or, given a request, makes one check that the user asked for. */
export function monitorTask<Watched extends Pausable, State, Effect, Result extends Ended>(
  monitor: Monitor<Watched, State, Effect, Result>,
  request?: { askedAt: number; result?: Result },
): Task<State, Effect> {
  return {
    kind: monitor.kind,
    queue: monitor.queue,
    async run(turn, platform) {
      const watched = await monitor.find(platform, turn.id);
      if (!watched) await turn.commit(undefined);
      if (!watched || (watched.paused && !request)) return undefined;
      const result = await monitor.check(turn, platform, watched, request?.askedAt);
      if (typeof result === "number") return result;
      if (request) request.result = result;
      return Math.min(monitor.nextRun(watched, platform.now()), result.retryAt ?? Infinity);
    },
    async deliver(effects, platform, id) {
      await monitor.writeHistory(platform, id, effects);
      await raiseAlerts(
        platform,
        effects.flatMap((effect) => monitor.alertsOf(effect, id)),
      );
    },
  };
}

/** Runs one turn of a check in this process, even while paused. Undefined if the check has not ended. */
export async function checkNow<Watched extends Pausable, State, Effect, Result extends Ended>(
  platform: Platform,
  monitor: Monitor<Watched, State, Effect, Result>,
  id: string,
  askedAt: number,
): Promise<Result | undefined> {
  const request: { askedAt: number; result?: Result } = { askedAt };
  await runHere(platform, monitorTask(monitor, request), id);
  return request.result;
}

/** A moment away, so that a check which the user asks for at once is the first, and reports that one's alerts. */
const FIRST_CHECK_MS = 5 * SECOND;

/** Follows every save, restore and resumption. */
export async function checkSoon(platform: Platform, kind: TaskKind, id: string, { paused }: Pausable): Promise<void> {
  if (!paused) await wake(platform, kind, id, platform.now() + FIRST_CHECK_MS);
}
