import type { Handlers } from "../work/handlers.ts";
import { rateJob, rateSources } from "./job.ts";

export const handlers: Handlers = { jobs: [rateJob], steps: [rateSources] };
