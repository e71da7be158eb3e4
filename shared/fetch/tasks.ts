import type { Handlers } from "../work/handlers.ts";
import { textLengthStep } from "./browser/text-length.ts";
import { errorPageStep } from "./fetch-page.ts";
import { readJob, readStep } from "./read-job.ts";
import { readPageStep } from "./read-sources.ts";
import { sweep } from "./sweep.ts";

export const handlers: Handlers = {
  jobs: [readJob],
  steps: [errorPageStep, readPageStep, readStep, textLengthStep],
  sweep,
};
