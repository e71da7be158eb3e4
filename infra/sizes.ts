import type { FunctionName } from "../shared/adapters/aws/deployment.ts";
import type { QueueName } from "../shared/ports/queue.ts";

/** 1,769 MB buys one whole core. A new account allows no more than 3,008 MB. */
export const MEMORY_MB: Record<FunctionName, number> = {
  crawl: 1769,
  index: 3008,
  check: 1024,
  notify: 256,
  job: 3008,
  tick: 256,
  bounce: 256,
  api: 1769,
  render: 2048,
};

/** Turns that one invocation runs side by side: many where they mostly wait, one where they fill a core. */
export const BATCH_SIZE: Record<QueueName, number> = { crawl: 1, index: 1, check: 10, notify: 10, job: 4 };

/** Where the render function's code is, within the others'. Chromium would take 76 MB of each one's 250. */
export const RENDER_FOLDER = "render";
