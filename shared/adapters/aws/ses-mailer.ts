import { SESClient, SendEmailCommand } from "@aws-sdk/client-ses";
import type { Mailer } from "../../ports/mailer.ts";
import type { ClientOptions } from "./client-options.ts";

const content = (Data: string): { Data: string; Charset: string } => ({ Data, Charset: "UTF-8" });

/** Every mail goes out from `sender`, the one address that SES has verified for the stack. */
export function sesMailer(sender: string, ConfigurationSetName: string, options: ClientOptions): Mailer {
  const client = new SESClient(options);
  return {
    async send({ to, subject, text, html }) {
      await client.send(
        new SendEmailCommand({
          Source: `Vortal <${sender}>`,
          Destination: { ToAddresses: [to] },
          Message: { Subject: content(subject), Body: { Text: content(text), Html: content(html) } },
          ConfigurationSetName,
        }),
      );
    },
  };
}
