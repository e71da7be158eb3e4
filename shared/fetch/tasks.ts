import type { Handlers } from "../work/handlers.ts";
import { readJob } from "./read-job.ts";
import { sweep } from "./sweep.ts";

export const handlers: Handlers = {
  jobs: [readJob],
  sweep,
};
