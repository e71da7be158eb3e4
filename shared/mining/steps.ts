import type { Steps } from "../work/handlers.ts";
import { expandStep, mineStep } from "./jobs.ts";
import { readSamples } from "./samples.ts";

export const steps: Steps = [readSamples, mineStep, expandStep];
