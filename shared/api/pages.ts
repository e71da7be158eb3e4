import * as z from "zod";
import { readJob } from "../fetch/read-job.ts";
import { acceptSources, sourcesSchema } from "../fetch/source.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const pageRoutes = {
  "POST /api/read": route({
    summary: "Read the main text of sources",
    body: z.object({ sources: sourcesSchema }),
    handle: async ({ platform, body }) => startJob(platform, readJob, await acceptSources(platform, body.sources)),
  }),
};
