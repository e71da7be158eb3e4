import type { Background } from "../work/background.ts";
import { archive } from "./archive.ts";
import { deliveryTask } from "./delivery.ts";
import { sweepAlerts } from "./history.ts";
import { retryJob, testSendJob } from "./jobs.ts";

export const background: Background = {
  tasks: [deliveryTask],
  jobs: [testSendJob, retryJob],
  archive,
  sweep: sweepAlerts,
};
