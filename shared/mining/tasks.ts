import type { Handlers } from "../work/handlers.ts";
import { expandJob, mineJob } from "./jobs.ts";
import { sampleJob, sweepSamples } from "./samples.ts";

export const handlers: Handlers = {
  jobs: [sampleJob, mineJob, expandJob],
  sweep: sweepSamples,
};
