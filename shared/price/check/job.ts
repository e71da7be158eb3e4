import { setTimeout as sleep } from "node:timers/promises";
import { deliverNow } from "../../alert/raise.ts";
import { checkNow } from "../../monitor/monitor.ts";
import { SECOND } from "../../text/duration.ts";
import type { Job } from "../../work/job.ts";
import { getPriceWatch } from "../store.ts";
import { type PriceView, readState, viewOf } from "../view.ts";
import { priceMonitor } from "./task.ts";

export type PriceChecked = PriceView & { alerts: { message: string }[] };

/** Runs a whole check that begins no earlier than `askedAt`, and sends what it finds. */
export const checkPriceJob: Job<{ name: string; askedAt: number }, PriceChecked, "more"> = {
  name: "price.check",
  async step({ name, askedAt }, platform, cursor) {
    const isDone = async (): Promise<boolean> =>
      ((await readState(platform, name))?.checked?.startedAt ?? -1) >= askedAt;
    const stored = await getPriceWatch(platform, name);
    // What is left of a check may be waiting for its host's turn.
    if (cursor) await sleep(Math.min(platform.config.delayMs, SECOND) + 50);
    if (!cursor || !(await isDone())) await checkNow(platform, priceMonitor, name, askedAt);
    if (!(await isDone())) return { results: [], next: "more" };
    await deliverNow(platform);
    const alerts = (await readState(platform, name))?.checked?.alerts.map((message) => ({ message })) ?? [];
    return { results: [{ ...(await viewOf(platform, stored)), alerts }] };
  },
};
