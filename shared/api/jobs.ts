import * as z from "zod";
import { deleteJob, readJob } from "../work/job.ts";
import { route } from "./route.ts";

/** The reply of every route that starts a job. */
export const jobTicketSchema = z.object({ job: z.string().describe("Follow it at /api/jobs/{id}") });

export const jobRoutes = {
  "GET /api/jobs/{id}": route({
    summary: "A job's progress and one page of its results. Ask for `nextPage` until there is none.",
    query: z.object({ page: z.coerce.number().int().min(0).default(0) }),
    reply: z.object({
      status: z.enum(["running", "done", "failed"]),
      progress: z.object({ done: z.number(), total: z.number().optional() }).optional(),
      error: z.string().optional(),
      results: z.array(z.unknown()),
      nextPage: z.number().optional(),
    }),
    handle: ({ platform, param, query }) => readJob(platform, param("id").slice(0, 64), query.page),
  }),
  "DELETE /api/jobs/{id}": route({
    summary: "End a job and free its results",
    // Whoever may read a job is the one who was given its id.
    access: "read",
    handle: ({ platform, param }) => deleteJob(platform, param("id").slice(0, 64)),
  }),
};
