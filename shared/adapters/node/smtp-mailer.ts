import type { Mailer } from "../../ports/mailer.ts";
import { type Secrets, SMTP_URL_SECRET } from "../../ports/secrets.ts";

export function smtpMailer(secrets: Secrets): Mailer {
  return {
    async send(mail) {
      const url = process.env.VORTAL_SMTP_URL ?? (await secrets.get(SMTP_URL_SECRET));
      if (!url)
        throw new Error("No mail server is set. Set VORTAL_SMTP_URL to one like smtp://user:password@host:587.");
      const { createTransport } = await import("nodemailer");
      await createTransport(url).sendMail(mail);
    },
  };
}
