import type { Steps } from "../work/handlers.ts";
import { textLengthStep } from "./browser/text-length.ts";
import { errorPageStep } from "./fetch-page.ts";
import { readStep } from "./read-job.ts";
import { readPageStep } from "./read-sources.ts";

export const steps: Steps = [errorPageStep, readPageStep, readStep, textLengthStep];
