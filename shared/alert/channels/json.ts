import { createHmac } from "node:crypto";
import { SECOND } from "../../text/duration.ts";
import { alertSchema } from "../alert.ts";
import type { Channel } from "./channel.ts";

const publicSchema = alertSchema.omit({ notify: true });

/** The user's own service: one signed post for each alert. */
export const json: Channel = {
  batchSize: 1,
  needsKey: true,
  // Any other refusal may come from a receiver that is being deployed or mended.
  finalStatuses: [410, 413],
  compose([alert], { key }, now) {
    const body = JSON.stringify(publicSchema.parse(alert));
    const time = Math.floor(now / SECOND);
    const digest = createHmac("sha256", key!).update(`${time}.${body}`).digest("hex");
    return { body, headers: { "vortal-signature": `t=${time},v1=${digest}` } };
  },
};
