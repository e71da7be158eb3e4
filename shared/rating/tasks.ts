import type { Handlers } from "../work/handlers.ts";
import { rateJob } from "./job.ts";
import { rateStep } from "./rate.ts";

export const handlers: Handlers = { jobs: [rateJob], steps: [rateStep] };
