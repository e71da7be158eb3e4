import type { Ended, Monitor } from "../../monitor/monitor.ts";
import { nextRun } from "../../monitor/schedule.ts";
import { scheduleOf } from "../definition.ts";
import { addPoints } from "../history.ts";
import { currentState } from "../shops/shop-list.ts";
import { findPriceWatch, type StoredWatch, watchOf } from "../store.ts";
import { advance, beginCheck, type Effect, endCheck } from "./check.ts";
import { PRICE_CHECK, type State } from "./state.ts";

/** The paper's price watcher: it searches, has the pages rated, monitors the shops and reports on them as one. */
export const priceMonitor: Monitor<StoredWatch, State, Effect, Ended> = {
  ...PRICE_CHECK,
  find: findPriceWatch,
  nextRun: ({ definition }, now) => nextRun(scheduleOf(definition), now, definition.name),
  async check(turn, platform, stored) {
    const watch = watchOf(stored);
    let state = currentState(watch, turn.state);
    if (!state.progress) {
      state = await beginCheck(platform, stored, state);
      // A search's many pages take a while, and the user can now see how many.
      if (state.discovery?.at === state.progress!.startedAt && state.progress!.pending.length > watch.urls.length)
        await turn.commit(state);
    }
    while (state.progress!.pending.length > 0) {
      const step = await advance(platform, watch, state);
      state = step.state;
      await turn.commit(state, step.effects);
      if (step.after) return step.after;
      const outOfTime = platform.now() > turn.deadline || platform.process.stopping.aborted;
      if (outOfTime && state.progress!.pending.length > 0) return platform.now();
    }
    const ended = await endCheck(platform, watch, state);
    await turn.commit(ended.state, ended.effects);
    return ended;
  },
  writeHistory: (platform, name, effects) =>
    Promise.all(effects.map((effect) => "series" in effect && addPoints(platform, name, effect.series))),
  alertsOf: (effect) => ("alert" in effect ? [effect.alert] : []),
};
