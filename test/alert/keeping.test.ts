import { expect, test } from "vitest";
import { backup } from "../../shared/alert/backup.ts";
import { sweepAlerts } from "../../shared/alert/history.ts";
import { deliverNow, raiseAlerts } from "../../shared/alert/raise.ts";
import { DAY } from "../../shared/text/duration.ts";
import { runCommand } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { startVortal, temporaryFolder } from "../support/vortal.ts";
import { alertOf } from "./support.ts";

const PATIENT = { gatherMs: 20_000 };
const namesIn = ({ alerts }) => alerts.map(({ source }) => source.name);

test("a death at any write loses no alert, and repeats it only straight after the send", async () => {
  const { platform } = startVortal(PATIENT);
  const mail = await serveMail(platform);
  const copies: number[] = [];
  for (let fatal = 1, died = true; died; fatal++) {
    const alert = alertOf(`w${fatal}`, { notify: [`w${fatal}@example.org`] });
    let writes = 0;
    const table = Object.create(null);
    for (const method of ["get", "getMany", "query", "put", "delete", "swap"]) {
      table[method] = (...given) => {
        if (/put|delete|swap/.test(method) && ++writes >= fatal) return Promise.reject(new Error("dead"));
        return platform.table[method](...given);
      };
    }
    const doomed = {
      ...platform,
      table,
      log() {},
      queue: { async send() {} },
      process: { ...platform.process, id: "doomed" },
    };
    died = await raiseAlerts(doomed, [alert])
      .then(() => deliverNow(doomed))
      .then(() => false)
      .catch(() => true);
    // Whatever raised the alert still has it in its outbox.
    const heir = {
      ...doomed,
      table: platform.table,
      process: { ...platform.process, hasEnded: (id) => id === "doomed" },
    };
    await raiseAlerts(heir, [alert]);
    await deliverNow(heir);
    copies.push(mail.mails.filter(({ to }) => to[0] === alert.notify[0]).length);
  }
  expect(copies.join("")).toMatch(/^1{4,}21{4,}$/);
});

test("old alerts expire, unless someone still waits for them", async () => {
  const { platform, api } = startVortal(PATIENT);
  const at = Date.now() - 91 * DAY;
  await raiseAlerts(platform, [
    alertOf("old", { at, notify: [] }),
    alertOf("owed", { at }),
    alertOf("new", { notify: [] }),
  ]);
  await sweepAlerts(platform);
  expect(namesIn(await api.call("GET /api/alerts"))).toEqual(["new", "owed"]);
});

test("the list pages, newest first, and filters by source", async () => {
  const { platform, api } = startVortal();
  await raiseAlerts(
    platform,
    ["a", "b", "c"].map((name, at) => alertOf(name, { at, notify: [] })),
  );
  const list = (query) => api.call("GET /api/alerts", { query });
  const first = await list({ limit: 2 });
  expect([first, await list({ before: first.next }), await list({ name: "B" })].map(namesIn)).toEqual([
    ["c", "b"],
    ["a"],
    ["b"],
  ]);
});

test("a restore brings back alerts and settings, names the secrets to give again, and sends only what was owed", async () => {
  const [old, fresh] = [startVortal(PATIENT), startVortal(PATIENT)];
  const mail = await serveMail(old.platform);
  await old.api.call("POST /api/alerts/webhooks", {
    body: { name: "team", url: mail.url.replace("smtp", "http"), format: "slack" },
  });
  await old.api.call("POST /api/alerts/settings", { body: { keepDays: 7 } });
  await raiseAlerts(old.platform, [alertOf("sent", { at: 1 })]);
  await deliverNow(old.platform);
  await raiseAlerts(old.platform, [alertOf("owed", { at: 2 })]);
  const notes = [];
  let cursor: string | undefined;
  do {
    const { records, next } = await backup.export(old.platform, cursor);
    notes.push(...(await backup.restore(fresh.platform, JSON.parse(JSON.stringify(records)))));
    cursor = next;
  } while (cursor);
  expect(notes).toEqual([expect.stringContaining("--smtp"), expect.stringContaining("webhook add team")]);
  expect(await fresh.api.call("GET /api/alerts")).toEqual(await old.api.call("GET /api/alerts"));
  expect(await fresh.api.call("POST /api/alerts/settings", { body: { smtpUrl: mail.url } })).toMatchObject({
    keepDays: 7,
  });
  expect((await mail.received(2)).map(({ subject }) => subject)).toEqual(["sent changed", "owed changed"]);
});

test("the command sets up mail and sends a test to the default recipients", async () => {
  const [mail, data] = [await serveMail(), temporaryFolder()];
  const alert = (...args: string[]) => runCommand(["alert", ...args, "--data", data]);
  const set = await alert(
    "set",
    "--smtp",
    mail.url.replace("//", "//me:hunter2@"),
    "--to",
    "a@example.org; b@example.org",
  );
  expect(set.stdout).toContain("a@example.org, b@example.org");
  expect(set.stdout).not.toContain("hunter2");
  mail.refuse = ({ to }) => (to[0] === "b@example.org" ? 550 : undefined);
  expect(await alert("test")).toMatchObject({
    status: 1,
    stdout: "Sent to a@example.org.\n",
    stderr: expect.stringMatching(/^b@example.org: .*550/),
  });
});
