import { unescape as percentDecode } from "node:querystring";
import { type Secrets, SMTP_URL_SECRET } from "../ports/secrets.ts";
import { Refusal } from "../text/refusal.ts";

export interface SmtpServer {
  host: string;
  port: number;
  /** TLS from the first byte, rather than by STARTTLS. */
  secure: boolean;
  user: string;
  password: string;
}

/** The refusal never repeats the URL, which holds a password. */
export function parseSmtpUrl(text: string): SmtpServer {
  const url = URL.parse(text.trim());
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.hash || url.pathname.length > 1) {
    throw new Refusal(
      "A mail server is written smtp://user:password@host:587 or smtps://user:password@host:465. " +
        "In the password, write # as %23, / as %2F and ? as %3F.",
    );
  }
  const secure = url.protocol === "smtps:" || url.port === "465";
  return {
    host: url.hostname.toLowerCase().replace(/^\[|\]$/g, ""),
    port: Number(url.port) || (secure ? 465 : 587),
    secure,
    user: percentDecode(url.username),
    password: percentDecode(url.password),
  };
}

export async function readSmtpServer(secrets: Secrets): Promise<SmtpServer | undefined> {
  const url = process.env.VORTAL_SMTP_URL || (await secrets.get(SMTP_URL_SECRET));
  return url ? parseSmtpUrl(url) : undefined;
}
