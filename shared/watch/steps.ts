import type { Steps } from "../work/handlers.ts";
import { findingsStep } from "./about/step.ts";
import { examineStep } from "./check/examine.ts";
import { rehearsalStep } from "./draft/rehearsal.ts";
import { ambiguitiesStep, copyStep, marksStep, pickStep } from "./draft/steps.ts";
import { differenceStep } from "./history/changes.ts";
import { valuesStep } from "./history/values.ts";

export const steps: Steps = [
  copyStep,
  marksStep,
  pickStep,
  ambiguitiesStep,
  examineStep,
  findingsStep,
  rehearsalStep,
  differenceStep,
  valuesStep,
];
