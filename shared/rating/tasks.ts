import type { Handlers } from "../work/handlers.ts";
import { rateJob } from "./job.ts";

export const handlers: Handlers = { jobs: [rateJob] };
