import * as z from "zod";
import { Refusal } from "../text/refusal.ts";
import { deleteJob, READABLE, readJob } from "../work/job.ts";
import { type RouteRequest, route } from "./route.ts";

function permittedId({ param, role }: RouteRequest<unknown, unknown>): string {
  const id = param("id").slice(0, 64);
  if (role === "admin" || id.startsWith(READABLE)) return id;
  throw new Refusal("This token is read-only, and the job is an admin's. Use an admin token.", "forbidden");
}

export const jobRoutes = {
  "GET /api/jobs/{id}": route({
    summary: "A job's progress and one page of its results. Ask for `nextPage` until there is none.",
    query: z.object({ page: z.coerce.number().int().min(0).default(0) }),
    handle: (request) => readJob(request.platform, permittedId(request), request.query.page),
  }),
  "DELETE /api/jobs/{id}": route({
    summary: "End a job and free its results",
    access: "read",
    handle: (request) => deleteJob(request.platform, permittedId(request)),
  }),
};
