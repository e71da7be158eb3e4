import { deleteUnused } from "../ports/blobs.ts";
import { DAY } from "../text/duration.ts";
import type { Handlers } from "../work/handlers.ts";
import { exportJob } from "./export.ts";
import { restoreJob, UPLOADS } from "./restore.ts";

export const handlers: Handlers = {
  jobs: [exportJob, restoreJob],
  sweep: ({ blobs, now }) => deleteUnused(blobs, UPLOADS, now() - DAY, async () => new Set()),
};
