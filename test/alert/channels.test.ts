import { describe, expect, test } from "vitest";
import { destinationsOf } from "../../shared/alert/apprise.ts";
import { ntfy } from "../../shared/alert/channels/ntfy.ts";
import { deliverNow, raiseAlerts } from "../../shared/alert/raise.ts";
import { MINUTE } from "../../shared/text/duration.ts";
import { startVortal, travel } from "../support/vortal.ts";
import { SERVICES, serveService } from "./chat-services.ts";
import { alertOf } from "./support.ts";

async function withService(format: string, key?: string) {
  const { api, platform, logged } = startVortal({ gatherMs: 20_000 });
  const service = await serveService(format, () => platform.now());
  await api.call("POST /api/alerts/webhooks", { body: { name: "chat", url: service.url, format, key } });
  const send = async (...alerts) => {
    await raiseAlerts(
      platform,
      alerts.map((alert, at) => ({ ...alert, at, notify: ["chat"] })),
    );
    await deliverNow(platform);
  };
  return { api, platform, logged, service, send, shown: () => service.messages.map(({ text }) => text).join("\n") };
}

describe.each(Object.keys(SERVICES))("%s", (format) => {
  test("shows new items with their links, and a page's text can neither ping nor add markup", async () => {
    const { service, send, shown } = await withService(format);
    const message = "@everyone <@1> <at>Ann</at> /start [bank](https://example.org) **now** `x`";
    const items = [{ title: "Grève à 香港 😀", url: "https://example.org/@ann/a_b_c", detail: "Cranes stand still." }];
    await send(alertOf("港口", { message, items, url: "https://example.org/feed" }));
    for (const part of ["港口 changed", message, ...Object.values(items[0]), "https://example.org/feed"])
      expect(shown()).toContain(part);
    expect(service.messages.map(({ live }) => live)).toEqual([[]]);
  });

  test("says once what the subject says, and keeps what a cut subject has lost", async () => {
    const { send, service } = await withService(format);
    const long = `${"Cranes stand still. ".repeat(9)}Talks go on`;
    const messages = [
      ["quay: Berth 3 is free", "Berth 3 is free\nRule: if (changed()) notify()"],
      ["Anchor (2 kg): 9 USD at Tackle", "9 USD at Tackle (Anchor (2 kg))"],
      [`port: ${long}`, long],
    ];
    await send(...messages.map(([subject, message], at) => alertOf(`w${at}`, { subject, message })));
    const { text } = service.messages[0];
    for (const part of ["Berth 3", "Rule: if", "9 USD", "Talks go on"]) expect(text.split(part), part).toHaveLength(2);
  });

  test("gets a long alert and many short ones whole, within its limits", async () => {
    const { api, service, send, shown } = await withService(format);
    const words = Array.from({ length: format === "teams" ? 1500 : 500 }, (_, n) => `港😀*${n}*`);
    const items = words.join(" ").match(/(\S+ ?){50}/g);
    const short = Array.from({ length: 22 }, (_, n) => alertOf(`w${n}`));
    await send(alertOf("long", { items: items.map((title) => ({ title })) }), ...short);
    expect((await api.call("GET /api/alerts", { query: { status: "sent" } })).alerts).toHaveLength(23);
    expect(shown().match(/港😀\*\d+\*/g)).toEqual(words);
    expect(shown().match(/happened to w\d+/g)).toHaveLength(22);
    expect(service.messages.length).toBeGreaterThan(1);
  });
});

test("a tap on ntfy's message opens the one new item, and not its feed", () => {
  const items = [{ title: "Strike", url: "https://example.org/strike" }];
  const { body } = ntfy.compose(
    [alertOf("news", { items, url: "https://example.org/feed" })],
    { url: "https://ntfy.example/a" },
    0,
  );
  expect(JSON.parse(body).click).toBe(items[0].url);
});

test.each(["discord", "telegram"])("%s is left alone for as long as its answer asks", async (format) => {
  const { platform, service, send } = await withService(format);
  service.refusal = [429, SERVICES[format].tooFast];
  await send(alertOf("a"));
  service.refusal = undefined;
  for (const tries of [1, 2]) {
    travel(platform, 6 * MINUTE);
    await deliverNow(platform);
    expect(service.tries).toBe(tries);
  }
  expect(service.messages).toHaveLength(1);
});

test.each([
  ["telegram", 400, { description: "Bad Request: chat not found" }, "HTTP 400 (Bad Request: chat not found)"],
  ["discord", 404, { message: "Unknown Webhook" }, "HTTP 404 (Unknown Webhook)"],
  ["teams", 400, { error: { code: "WorkflowTriggerIsNotEnabled" } }, "HTTP 400 (WorkflowTriggerIsNotEnabled)"],
  ["ntfy", 403, { error: "stays-secret is reserved" }, "HTTP 403"],
])("a refusal from %s says why, and never repeats the secret", async (format, status, answer, error) => {
  const { api, logged, service, send } = await withService(format);
  service.refusal = [status, answer];
  await send(alertOf("a"));
  const listed = await api.call("GET /api/alerts");
  expect(listed.alerts[0].deliveries[0].error).toBe(error);
  expect(JSON.stringify([listed, logged, await api.call("GET /api/alerts/settings")])).not.toContain("stays-secret");
});

test("ntfy is sent its access token", async () => {
  const { service, send } = await withService("ntfy", "tk_0123456789abcdef");
  await send(alertOf("a"));
  expect(service.login).toBe("Bearer tk_0123456789abcdef");
});

test.each([
  [{ format: "telegram", url: "http://127.0.0.1/bot1:stays-secret" }, /token and a chat/],
  [{ format: "ntfy", url: "http://127.0.0.1/?stays-secret" }, /needs a topic/],
  [{ url: "ntfy://127.0.0.1/stays-secret/other" }, /several/],
  [{ url: "pover://stays-secret@token" }, /Apprise address of a service/],
])("the webhook %j is refused with the cause", async (body, cause) => {
  const saving = startVortal().api.call("POST /api/alerts/webhooks", { body: { name: "x", ...body } });
  const refusal = await saving.catch(({ message }) => message);
  expect(refusal).toMatch(cause);
  expect(refusal).not.toContain("stays-secret");
});

test.each([
  ["discord://bot@12/ab-C?thread=7", "discord https://discord.com/api/webhooks/12/ab-C?thread_id=7"],
  ["https://discordapp.com/api/webhooks/12/ab", "discord https://discordapp.com/api/webhooks/12/ab"],
  ["slack://T1/B2/c3/#news", "slack https://hooks.slack.com/services/T1/B2/c3"],
  [
    "tgram://12:aB-c/-100:5/",
    "telegram https://api.telegram.org/bot12:aB-c/sendMessage?chat_id=-100&message_thread_id=5",
  ],
  ["ntfy://My_topic", "ntfy https://ntfy.sh/My_topic"],
  ["ntfy://ann:p%40ss@box:81/a/b", "ntfy http://ann:p%40ss@box:81/a, ntfy http://ann:p%40ss@box:81/b"],
  ["ntfys://tk_1@example.org/a?priority=high", "ntfy https://example.org/a tk_1"],
  [
    "workflows://example.org:443/f1/s2",
    "teams https://example.org:443/workflows/f1/triggers/manual/paths/invoke?api-version=2016-06-01&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=s2",
  ],
  ["mailto://ann:pass@example.org", "ann@example.org"],
  ["mailtos://ann:p@ss@example.org:587?to=a+b@example.org,c@example.org", "a+b@example.org, c@example.org"],
  ["tgram://12:abc", ""],
  ["slack://xoxb-1/#a/#b", ""],
  ["json://example.org/hook", ""],
])("the Apprise address %s sends to %j", (address, expected) => {
  const shown = (to) => (typeof to === "string" ? to : [to.format, to.url, to.key].filter(Boolean).join(" "));
  expect(destinationsOf(address).map(shown).join(", ")).toBe(expected);
});
