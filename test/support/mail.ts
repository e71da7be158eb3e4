import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { onTestFinished, vi } from "vitest";
import type { Platform } from "../../shared/ports/platform.ts";
import { SMTP_URL_SECRET } from "../../shared/ports/secrets.ts";

export interface ReceivedMail {
  from: string;
  to: string[];
  subject: string;
  text: string;
  html: string;
  headers: Map<string, unknown>;
  login?: string;
  /** It came over TLS. */
  secure: boolean;
}

/**
 * An SMTP server on loopback, until the test ends. Given a platform, it becomes its mail server; a command takes
 * `env`. While `refuse` returns an SMTP code for a mail, that mail is turned away with it. It has no user "nobody".
 */
export async function serveMail(platform?: Platform, { startTls = false } = {}) {
  const mails: ReceivedMail[] = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: !startTls,
    disabledCommands: startTls ? [] : ["STARTTLS"],
    logger: false,
    disableReverseLookup: true,
    closeTimeout: 50,
    onAuth: ({ username, password }, _, done) => done(null, { user: `${username}:${password}` }),
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith("nobody@") ? Object.assign(new Error("No such user"), { responseCode: 550 }) : null),
    async onData(stream, { envelope, user, secure }, done) {
      const { from, subject = "", text = "", html, headers } = await simpleParser(stream);
      const to = envelope.rcptTo.map(({ address }) => address);
      const mail = { from: from.value[0].address, to, subject, text, html: html || "", headers, login: user, secure };
      const responseCode = served.refuse(mail);
      if (responseCode) return done(Object.assign(new Error("Not now"), { responseCode }));
      mails.push(mail);
      done();
    },
  });
  // A client that is killed resets its connection.
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise<void>((closed) => server.close(closed)));
  const url = `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  await platform?.secrets.set(SMTP_URL_SECRET, url);
  const served = {
    url,
    env: { VORTAL_SMTP_URL: url },
    mails,
    refuse: (_: ReceivedMail): number | undefined => undefined,
    /** Waits until at least `count` mails have come, and gives them all. */
    async received(count: number) {
      await vi.waitUntil(() => mails.length >= count, { timeout: 15_000, interval: 10 });
      return mails;
    },
  };
  return served;
}
