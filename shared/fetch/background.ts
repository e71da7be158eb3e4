import type { Background } from "../work/background.ts";
import { readJob, readStep } from "./read-job.ts";
import { sweepHosts } from "./sweep.ts";

export const background: Background = { jobs: [readJob], steps: [readStep], sweep: sweepHosts };
