import type { Background } from "../work/background.ts";
import { readJob } from "./read-job.ts";
import { sweepHosts } from "./sweep.ts";

export const background: Background = { jobs: [readJob], sweep: sweepHosts };
