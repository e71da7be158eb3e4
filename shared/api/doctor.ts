import * as z from "zod";
import { addressSchema } from "../alert/recipient.ts";
import { checkFoundation } from "../doctor/foundation.ts";
import { servicesJob } from "../doctor/services.ts";
import { startJob } from "../work/job.ts";
import { route } from "./route.ts";

export const doctorRoutes = {
  "POST /api/doctor/foundation": route({
    summary: "Check the store, the queues and the schedule. Each failure comes with its remedy.",
    handle: ({ platform }) => checkFoundation(platform),
  }),
  "POST /api/doctor/services": route({
    summary: "Check mail, the search provider, the sentence model and the browser. It sends a test mail and one query.",
    body: z.object({ to: addressSchema.optional().describe("Where to send the test mail") }),
    handle: ({ platform, body }) => startJob(platform, servicesJob, body),
  }),
};
