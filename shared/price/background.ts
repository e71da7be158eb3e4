import { DAY } from "../text/duration.ts";
import type { Background } from "../work/background.ts";
import { listTasks } from "../work/task.ts";
import { archive } from "./archive.ts";
import { checkPriceJob } from "./check-job.ts";
import { pruneHistory } from "./history.ts";
import { inspectShop } from "./inspect.ts";
import { readPriceStep, readPricesJob } from "./read-job.ts";
import { priceTask } from "./task.ts";

/** A shop that was dropped by mistake can be added again with its history for this long. */
const DROPPED_KEPT_MS = 30 * DAY;

export const background: Background = {
  tasks: [priceTask],
  jobs: [checkPriceJob, readPricesJob],
  steps: [inspectShop, readPriceStep],
  archive,
  async sweep(platform) {
    for (const [name, { state }] of await listTasks(platform, priceTask)) {
      if (state)
        await pruneHistory(
          platform,
          name,
          state.shops.map(({ url }) => url),
          platform.now() - DROPPED_KEPT_MS,
        );
    }
  },
};
