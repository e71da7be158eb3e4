import type { Handlers } from "../work/handlers.ts";
import { expandJob, expandStep, mineJob, mineStep } from "./jobs.ts";
import { readSamples, sampleJob, sweepSamples } from "./samples.ts";

export const handlers: Handlers = {
  jobs: [sampleJob, mineJob, expandJob],
  steps: [readSamples, mineStep, expandStep],
  sweep: sweepSamples,
};
