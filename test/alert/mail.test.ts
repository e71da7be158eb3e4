import { expect, test, vi } from "vitest";
import { recordBounce } from "../../shared/alert/bounce.ts";
import { composeMail } from "../../shared/alert/channels/mail.ts";
import { deliverNow, raiseAlerts } from "../../shared/alert/raise.ts";
import { HOUR } from "../../shared/text/duration.ts";
import { serveMail } from "../support/mail.ts";
import { collect, startVortal, travel } from "../support/vortal.ts";
import { alertOf } from "./support.ts";

async function start(config = {}) {
  const vortal = startVortal(config);
  const deliveries = async () => (await vortal.api.call("GET /api/alerts")).alerts.flatMap((alert) => alert.deliveries);
  return { ...vortal, deliveries, mail: await serveMail(vortal.platform) };
}

test("a mail has the old value, the new one, the difference and the link, as text and HTML", async () => {
  const { platform, mail } = await start();
  const difference = [
    { kind: "same", text: "Last " },
    { kind: "removed", text: "1.9" },
    { kind: "added", text: "2.1" },
  ] as const;
  const changes = [{ label: "price", old: "1.9", new: "2.1" }];
  await raiseAlerts(platform, [alertOf("tom", { url: "https://example.org/q", changes, difference: [...difference] })]);
  const [{ to, subject, text, html }] = await mail.received(1);
  expect([to, subject]).toEqual([["me@example.org"], "tom changed"]);
  expect(text).toContain("price: 1.9 → 2.1\n\nLast [-1.9-][+2.1+]\n\nhttps://example.org/q");
  expect(html).toMatch(/<del [^>]*>1.9<\/del><ins [^>]*>2.1<\/ins>.*<a href="https:\/\/example.org\/q">/);
});

test.each([1, 2])("the body of a mail of %i says each alert's message once", (count) => {
  const alerts = ["Berth 3 is free", "Berth 4 is taken"]
    .slice(0, count)
    .map((message) => alertOf("quay", { subject: `quay: ${message}`, message }));
  const { text, html } = composeMail(alerts);
  for (const body of [text, html]) expect(body.match(/Berth \d is \w+/g)).toEqual(alerts.map(({ message }) => message));
});

test("a page's text stays text in the body and the headers", async () => {
  const { platform, mail } = await start();
  const items = [{ title: "<b>", url: "javascript:alert(1)", detail: '"><img src=x>' }];
  await raiseAlerts(platform, [alertOf("x", { subject: "Hi\r\nBcc: x@example.org", message: "<script>", items })]);
  const [{ to, subject, headers, html }] = await mail.received(1);
  expect([to, subject, headers.has("bcc")]).toEqual([["me@example.org"], "Hi Bcc: x@example.org", false]);
  expect(html).not.toMatch(/<script|<img|<b>|javascript:/);
});

test("many alerts at once make one mail for each recipient, and those that name nobody go to the defaults", async () => {
  const { platform, api, mail } = await start({ gatherMs: 20_000 });
  await api.call("POST /api/alerts/settings", { body: { recipients: ["Ann <Ann@example.org>"] } });
  for (let n = 0; n < 30; n++) await raiseAlerts(platform, [alertOf(`w${n}`, n % 3 ? {} : { notify: [] })]);
  await deliverNow(platform);
  expect(mail.mails.map(({ to, subject }) => `${to} ${subject.split(":")[0]}`).sort()).toEqual([
    "ann@example.org 10 alerts",
    "me@example.org 20 alerts",
  ]);
});

test("an alert raised again is sent once", async () => {
  const { platform, mail } = await start();
  const alert = alertOf("tom");
  for (let round = 0; round < 2; round++) {
    await raiseAlerts(platform, [alert, alert]);
    await deliverNow(platform);
  }
  expect(mail.mails.map(({ subject }) => subject)).toEqual(["tom changed"]);
});

test("with no mail server alerts are kept and the reason shows; they go out once one is set", async () => {
  const { platform, api } = startVortal();
  await raiseAlerts(platform, [alertOf("tom")]);
  await deliverNow(platform);
  const { alerts, problems } = await api.call("GET /api/alerts", { query: { status: "failed" } });
  expect(alerts[0].deliveries).toMatchObject([{ status: "waiting", error: expect.stringContaining("No mail server") }]);
  expect(problems).toMatchObject([{ to: "me@example.org", waiting: 1 }]);

  const mail = await serveMail();
  const smtpUrl = mail.url.replace("//", "//me%40example.com:p%23ss@");
  const shown = await api.call("POST /api/alerts/settings", { body: { smtpUrl } });
  expect(shown.mail).toEqual({ server: mail.url, from: "me@example.com", fixed: [] });
  expect(await mail.received(1)).toMatchObject([{ from: "me@example.com", login: "me@example.com:p#ss" }]);
});

test("a mail is retried until the server takes it", async () => {
  const { platform, mail, deliveries } = await start({ gatherMs: 5 });
  let tries = 0;
  mail.refuse = () => (++tries < 3 ? 451 : undefined);
  await raiseAlerts(platform, [alertOf("tom")]);
  await mail.received(1);
  await deliverNow(platform);
  expect([tries, await deliveries()]).toMatchObject([3, [{ status: "sent" }]]);
});

test("a mail that the server rejects holds up no other, and can be cancelled", async () => {
  const { platform, api, mail, deliveries } = await start();
  mail.refuse = ({ text }) => (text.includes("spam") ? 554 : undefined);
  for (const name of ["spam", "tom"]) {
    await raiseAlerts(platform, [alertOf(name)]);
    await deliverNow(platform);
  }
  expect(mail.mails.map(({ subject }) => subject)).toEqual(["tom changed"]);
  await api.call("DELETE /api/alerts/waiting/{recipient}", { params: { recipient: "me@example.org" } });
  expect(await deliveries()).toMatchObject([{ status: "sent" }, { status: "failed", error: "Cancelled" }]);
});

test("after a day, a mail that is still refused is given up, and one that shared its message arrives", async () => {
  const { platform, mail, deliveries } = await start({ gatherMs: 20_000 });
  mail.refuse = ({ text }) => (text.includes("spam") ? 554 : undefined);
  const lost = alertOf("lost", { at: 1, notify: ["nobody@example.org"] });
  await raiseAlerts(platform, [lost, alertOf("spam", { at: 2 }), alertOf("tom", { at: 3 })]);
  await deliverNow(platform);
  travel(platform, 25 * HOUR);
  await deliverNow(platform);
  expect(await deliveries()).toMatchObject([
    { status: "sent" },
    { status: "failed", error: expect.stringContaining("554") },
    { status: "failed", error: expect.stringContaining("No such user") },
  ]);
});

test("a digest holds mail until its hour in its time zone", async () => {
  const { platform, api, mail } = await start();
  let now = Date.parse("2020-06-01T10:00:00+08:00");
  platform.now = () => now;
  await api.call("POST /api/alerts/settings", { body: { digest: { at: "8:00", timezone: "Asia/Hong_Kong" } } });
  for (const name of ["a", "b"]) {
    await raiseAlerts(platform, [alertOf(name, { at: now })]);
    now += 10.5 * HOUR;
    await deliverNow(platform);
  }
  expect(mail.mails).toEqual([]);
  now += HOUR;
  await deliverNow(platform);
  expect(mail.mails.map(({ subject }) => subject)).toEqual(["2 alerts: a, b"]);
});

test("a bounce turns a sent mail into a failed one", async () => {
  const { platform, mail, deliveries } = await start();
  await raiseAlerts(platform, [alertOf("tom")]);
  await deliverNow(platform);
  const messageId = mail.mails[0].headers.get("message-id");
  expect(await recordBounce(platform, { messageId: "another", reason: "" })).toBe(false);
  expect(await recordBounce(platform, { messageId, reason: "no such user" })).toBe(true);
  expect(await deliveries()).toMatchObject([{ status: "failed", error: "The mail bounced: no such user" }]);
});

test("a test send reports for each recipient, and the variables win over the settings", async () => {
  const { api } = startVortal();
  const send = async () =>
    collect(api.results(await api.call("POST /api/alerts/test", { body: { to: "me@example.org" } })));
  expect(await send()).toMatchObject([{ sent: false, error: expect.stringContaining("VORTAL_SMTP_URL") }]);
  const mail = await serveMail();
  await api.call("POST /api/alerts/settings", { body: { from: "setting@example.org" } });
  vi.stubEnv("VORTAL_SMTP_URL", mail.url).stubEnv("VORTAL_MAIL_FROM", "variable@example.org");
  const results = await send().finally(() => vi.unstubAllEnvs());
  expect(results).toEqual([{ to: "me@example.org", sent: true }]);
  expect(mail.mails).toMatchObject([{ from: "variable@example.org" }]);
});

test("an alert of any size is sent, and says that it was shortened", async () => {
  const { platform, mail } = await start();
  const difference = Array.from({ length: 200 }, () => ({ kind: "added" as const, text: "語".repeat(9000) }));
  await raiseAlerts(platform, [alertOf("tom", { difference })]);
  expect((await mail.received(1))[0].text).toContain("was shortened");
});
