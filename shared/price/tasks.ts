import { monitorTask } from "../monitor/monitor.ts";
import { DAY } from "../text/duration.ts";
import type { Handlers } from "../work/handlers.ts";
import { listTasks } from "../work/task.ts";
import { backup } from "./backup.ts";
import { checkPriceJob } from "./check/job.ts";
import { priceMonitor } from "./check/task.ts";
import { pruneHistory } from "./history.ts";
import { readPricesJob } from "./read/job.ts";
import { upgrade } from "./upgrade.ts";

/** A shop that was dropped by mistake can be added again with its history for this long. */
const DROPPED_KEPT_MS = 30 * DAY;

const priceTask = monitorTask(priceMonitor);

export const handlers: Handlers = {
  tasks: [priceTask],
  jobs: [checkPriceJob, readPricesJob],
  backup,
  upgrade,
  async sweep(platform) {
    for (const [name, { state }] of await listTasks(platform, priceTask)) {
      const urls = state?.shops.map(({ url }) => url);
      if (urls) await pruneHistory(platform, name, urls, platform.now() - DROPPED_KEPT_MS);
    }
  },
};
