import { setTimeout as sleep } from "node:timers/promises";
import type { EventBridgeEvent } from "aws-lambda";
import { recordBounce } from "../shared/alert/bounce.ts";
import { SECOND } from "../shared/text/duration.ts";
import { lambda } from "./common/lambda.ts";

interface MailEvent {
  eventType: string;
  mail: { messageId: string };
  bounce?: { bounceType: string; bounceSubType: string; bouncedRecipients: { diagnosticCode?: string }[] };
  reject?: { reason: string };
}

/** SES can report a bounce before the sender has stored its receipt. */
const RECEIPT_WAIT_MS = 5 * SECOND;

function causeOf({ bounce, reject, eventType }: MailEvent): string {
  if (!bounce) return reject?.reason ?? `${eventType} reported by SES`;
  return bounce.bouncedRecipients[0]?.diagnosticCode ?? `${bounce.bounceType} (${bounce.bounceSubType})`;
}

export const handler = lambda(
  "bounce",
  ({ platform, formatChecked }) =>
    async ({ detail }: EventBridgeEvent<string, MailEvent>) => {
      await formatChecked();
      const bounce = { messageId: detail.mail.messageId, reason: causeOf(detail) };
      const record = (): Promise<boolean> => recordBounce(platform, bounce);
      const known = (await record()) || (await sleep(RECEIPT_WAIT_MS).then(record));
      platform.log("warn", "A mail came back", { ...bounce, known });
    },
);
