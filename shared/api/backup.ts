import * as z from "zod";
import { exportJob } from "../backup/export.ts";
import { BACKUP_SUBJECTS } from "../backup/format.ts";
import { restoreJob, storePart } from "../backup/restore.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const backupRoutes = {
  "POST /api/export": route({
    summary: "Make a backup. The job's results, decoded from base64 and joined, are the file.",
    handle: ({ platform }) => startJob(platform, exportJob, {}),
  }),
  "POST /api/restore/parts": route({
    summary: "Upload one part of a gzipped JSON list of a subject's records",
    body: z.object({ base64: z.string() }),
    handle: async ({ platform, body }) => ({ part: await storePart(platform, Buffer.from(body.base64, "base64")) }),
  }),
  "POST /api/restore": route({
    summary: "Restore the records in uploaded parts. The job's results are notes for the user.",
    body: z.object({
      subject: z.enum(BACKUP_SUBJECTS),
      parts: z
        .array(z.string().regex(/^[0-9a-f]{16}$/))
        .min(1)
        .max(64),
    }),
    handle: ({ platform, body }) => startJob(platform, restoreJob, body),
  }),
};
