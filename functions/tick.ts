import { tick } from "../shared/jobs/tick.ts";
import { SEND_AHEAD_MS } from "../shared/work/due.ts";
import { lambda } from "./common/lambda.ts";

export const handler = lambda("tick", ({ platform, telemetry, formatChecked }) => async () => {
  await formatChecked();
  telemetry.count("DueTasks", await tick(platform, platform.now() + SEND_AHEAD_MS));
});
