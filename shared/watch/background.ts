import type { Background } from "../work/background.ts";
import { archive } from "./archive.ts";
import { checkJob } from "./check-job.ts";
import { copyJob, testJob } from "./draft-jobs.ts";
import { readingStep } from "./read/reading.ts";
import { purgeTask, sweepWatches } from "./retention.ts";
import { checkTask } from "./task.ts";
import { warningsJob } from "./warnings.ts";

export const background: Background = {
  tasks: [checkTask, purgeTask],
  jobs: [checkJob, warningsJob, testJob, copyJob],
  steps: [readingStep],
  archive,
  sweep: sweepWatches,
};
