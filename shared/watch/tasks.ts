import type { Handlers } from "../work/handlers.ts";
import { backup } from "./backup.ts";
import { examineStep } from "./check/examine.ts";
import { checkJob } from "./check/job.ts";
import { checkTask } from "./check/task.ts";
import { copyJob, testJob } from "./draft/jobs.ts";
import { rehearsalStep } from "./draft/rehearsal.ts";
import { ambiguitiesStep, copyStep, pickStep } from "./draft/steps.ts";
import { warningsJob } from "./draft/warnings.ts";
import { differenceStep } from "./history/changes.ts";
import { purgeTask, sweepWatches } from "./history/retention.ts";
import { valuesStep } from "./history/values.ts";

export const handlers: Handlers = {
  tasks: [checkTask, purgeTask],
  jobs: [checkJob, warningsJob, testJob, copyJob],
  steps: [copyStep, pickStep, ambiguitiesStep, examineStep, rehearsalStep, differenceStep, valuesStep],
  backup,
  sweep: sweepWatches,
};
