import type { Handlers } from "../work/handlers.ts";
import { readJob, readStep } from "./read-job.ts";
import { sweepHosts } from "./sweep.ts";

export const handlers: Handlers = { jobs: [readJob], steps: [readStep], sweep: sweepHosts };
