import type { Handlers } from "../work/handlers.ts";
import { backup } from "./backup.ts";
import { checkJob } from "./check/job.ts";
import { checkTask } from "./check/task.ts";
import { copyJob, testJob } from "./draft/jobs.ts";
import { warningsJob } from "./draft/warnings.ts";
import { purgeTask, sweepWatches } from "./history/retention.ts";
import { upgrade } from "./upgrade.ts";

export const handlers: Handlers = {
  tasks: [checkTask, purgeTask],
  jobs: [checkJob, warningsJob, testJob, copyJob],
  backup,
  sweep: sweepWatches,
  upgrade,
};
