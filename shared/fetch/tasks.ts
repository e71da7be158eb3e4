import type { Handlers } from "../work/handlers.ts";
import { readJob, readStep } from "./read-job.ts";
import { readPageStep } from "./read-sources.ts";
import { sweep } from "./sweep.ts";

export const handlers: Handlers = { jobs: [readJob], steps: [readPageStep, readStep], sweep };
