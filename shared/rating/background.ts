import type { Background } from "../work/background.ts";
import { rateJob, rateSources } from "./job.ts";

export const background: Background = { jobs: [rateJob], steps: [rateSources] };
