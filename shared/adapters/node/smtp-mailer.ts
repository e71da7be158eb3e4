import { readSmtpServer } from "../../alert/smtp-server.ts";
import { type Mailer, MailRejected } from "../../ports/mailer.ts";
import type { Secrets } from "../../ports/secrets.ts";
import { SECOND } from "../../text/duration.ts";

const NO_SERVER =
  "No mail server is set. Set one with: vortal alert set --smtp smtp://user:password@host:587 (or VORTAL_SMTP_URL)";
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

export function smtpMailer(secrets: Secrets): Mailer {
  return {
    kind: "smtp",
    async send(mail) {
      const server = await readSmtpServer(secrets);
      if (!server) throw new Error(NO_SERVER);
      const { host, port, secure, user, password } = server;
      const local = LOOPBACK.test(host);
      const { createTransport } = await import("nodemailer");
      const transport = createTransport({
        host,
        port,
        secure,
        auth: user ? { user, pass: password } : undefined,
        // A password never crosses a network in the clear. A relay on this machine rarely has a valid certificate.
        requireTLS: !local && user !== "",
        tls: { rejectUnauthorized: !local },
        connectionTimeout: 10 * SECOND,
        greetingTimeout: 10 * SECOND,
        socketTimeout: 30 * SECOND,
      });
      try {
        return (await transport.sendMail({ ...mail, headers: { "Auto-Submitted": "auto-generated" } })).messageId;
      } catch (error) {
        const { command, responseCode = 0, message } = error as Error & { command?: string; responseCode?: number };
        if (responseCode < 500 || (command !== "DATA" && command !== "RCPT TO")) throw error;
        throw Object.assign(new MailRejected(message), { ofRecipient: command === "RCPT TO" });
      }
    },
  };
}
