import { SESClient, SendEmailCommand } from "@aws-sdk/client-ses";
import { type Mailer, MailRejected } from "../../ports/mailer.ts";
import type { ClientOptions } from "./client-options.ts";

const content = (Data: string): { Data: string; Charset: string } => ({ Data, Charset: "UTF-8" });

/** SES gives one name to a bad mail and to an address that is not verified yet. The second is worth retrying. */
function explain(error: Error): never {
  if (error.name !== "MessageRejected") throw error;
  if (!/not verified/i.test(error.message)) throw new MailRejected(error.message);
  throw new Error(`${error.message}. Verify it in SES, or ask to leave the SES sandbox.`);
}

export function sesMailer(ConfigurationSetName: string, options: ClientOptions): Mailer {
  const client = new SESClient(options);
  return {
    kind: "ses",
    async send({ from, to, subject, text, html }) {
      const command = new SendEmailCommand({
        Source: from,
        Destination: { ToAddresses: [to] },
        Message: { Subject: content(subject), Body: { Text: content(text), Html: content(html) } },
        ConfigurationSetName,
      });
      return (await client.send(command).catch(explain)).MessageId!;
    },
  };
}
