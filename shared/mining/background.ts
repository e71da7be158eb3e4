import type { Background } from "../work/background.ts";
import { expandJob, expandStep, mineJob, mineStep } from "./jobs.ts";
import { readSamples, sampleJob, sweepSamples } from "./samples.ts";

export const background: Background = {
  jobs: [sampleJob, mineJob, expandJob],
  steps: [readSamples, mineStep, expandStep],
  sweep: sweepSamples,
};
