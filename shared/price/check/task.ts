import { raiseAlerts } from "../../alert/raise.ts";
import { nextRun } from "../../monitor/schedule.ts";
import { MINUTE } from "../../text/duration.ts";
import type { Task } from "../../work/task.ts";
import { scheduleOf } from "../definition.ts";
import { addPoints } from "../history.ts";
import { currentState } from "../shops/roster.ts";
import { findPriceWatch, watchOf } from "../store.ts";
import { advance, beginRound, type Effect, endRound } from "./round.ts";
import { PRICE_CHECK, type State } from "./state.ts";

const CONFIRM_AFTER_MS = 5 * MINUTE;

/** The paper's price watcher: it searches, has the pages rated, monitors the shops and reports on them as one. */
export const priceTask: Task<State, Effect> = {
  ...PRICE_CHECK,
  async run(turn, platform) {
    const stored = await findPriceWatch(platform, turn.id);
    if (!stored) return void (await turn.commit(undefined));
    const watch = watchOf(stored);
    let state = currentState(watch, turn.state);
    if (!state.round) state = await beginRound(platform, stored, state);
    while (state.round!.pending.length > 0) {
      const step = await advance(platform, watch, state);
      state = step.state;
      await turn.commit(state, step.effects);
      if (step.after) return step.after;
      const outOfTime = platform.now() > turn.deadline || platform.process.stopping.aborted;
      if (outOfTime && state.round!.pending.length > 0) return platform.now();
    }
    const ended = await endRound(platform, watch, state);
    await turn.commit(ended.state, ended.effects);
    const next = nextRun(scheduleOf(watch), platform.now(), watch.name);
    return state.shops.some(({ unconfirmed }) => unconfirmed)
      ? Math.min(next, platform.now() + CONFIRM_AFTER_MS)
      : next;
  },
  async deliver(effects, platform, name) {
    await Promise.all(
      effects.map((effect) =>
        "alert" in effect ? raiseAlerts(platform, [effect.alert]) : addPoints(platform, name, effect.series),
      ),
    );
  },
};
