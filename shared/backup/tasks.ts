import type { Handlers } from "../work/handlers.ts";
import { sweepUploads } from "../work/uploads.ts";
import { exportJob } from "./export.ts";
import { restoreJob } from "./restore.ts";

export const handlers: Handlers = {
  jobs: [exportJob, restoreJob],
  sweep: sweepUploads,
};
