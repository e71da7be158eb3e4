import * as z from "zod";
import { exportJob } from "../backup/export.ts";
import { BACKUP_SUBJECTS } from "../backup/format.ts";
import { restoreJob } from "../backup/restore.ts";
import { startJob } from "../work/job.ts";
import { partSchema, storePart } from "../work/uploads.ts";
import { route } from "./route.ts";

const upload = route({
  summary: "Upload one part of a file, for a source of the kind upload",
  body: z.object({ base64: z.string() }),
  handle: async ({ platform, body }) => ({ part: await storePart(platform, Buffer.from(body.base64, "base64")) }),
});

export const backupRoutes = {
  "POST /api/export": route({
    summary: "Make a backup. The job's results, decoded from base64 and joined, are the file.",
    handle: ({ platform }) => startJob(platform, exportJob, {}),
  }),
  "POST /api/uploads": upload,
  "POST /api/restore/parts": { ...upload, summary: "Upload one part of a gzipped JSON list of a subject's records" },
  "POST /api/restore": route({
    summary: "Restore the records in uploaded parts. The job's results are notes for the user.",
    body: z.object({
      subject: z.enum(BACKUP_SUBJECTS),
      parts: z.array(partSchema).min(1).max(64),
    }),
    handle: ({ platform, body }) => startJob(platform, restoreJob, body),
  }),
};
