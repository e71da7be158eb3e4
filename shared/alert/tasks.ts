import type { Handlers } from "../work/handlers.ts";
import { backup } from "./backup.ts";
import { deliveryTask } from "./delivery.ts";
import { sweepAlerts } from "./history.ts";
import { retryJob, testSendJob } from "./jobs.ts";
import { upgrade } from "./upgrade.ts";

export const handlers: Handlers = {
  tasks: [deliveryTask],
  jobs: [testSendJob, retryJob],
  backup,
  upgrade,
  sweep: sweepAlerts,
};
