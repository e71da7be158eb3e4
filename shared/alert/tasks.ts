import type { Handlers } from "../work/handlers.ts";
import { backup } from "./backup.ts";
import { deliveryTask } from "./delivery.ts";
import { sweepAlerts } from "./history.ts";
import { retryJob, testSendJob } from "./jobs.ts";

export const handlers: Handlers = {
  tasks: [deliveryTask],
  jobs: [testSendJob, retryJob],
  backup,
  sweep: sweepAlerts,
};
