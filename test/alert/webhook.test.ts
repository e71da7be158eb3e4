import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { backup } from "../../shared/alert/backup.ts";
import { deliverNow, raiseAlerts } from "../../shared/alert/raise.ts";
import { serveSite } from "../support/site.ts";
import { startVortal } from "../support/vortal.ts";
import { alertOf } from "./support.ts";

const KEY = "a-key-that-stays-secret";
const PATH = "/hook/a-path-that-stays-secret";

async function withWebhook(format: string, config = {}) {
  const vortal = startVortal({ gatherMs: 20_000, ...config });
  const hook = { posts: [], statusFor: (_: string) => 200 };
  const site = await serveSite({
    async [PATH](request, response) {
      const body = await text(request);
      const status = hook.statusFor(body);
      if (status === 200) hook.posts.push({ body, signature: request.headers["vortal-signature"] });
      response.writeHead(status).end();
    },
  });
  await vortal.api.call("POST /api/alerts/webhooks", {
    body: { name: "Team", url: site.url + PATH, format, key: KEY },
  });
  const send = async (...alerts) => {
    await raiseAlerts(
      vortal.platform,
      alerts.map((alert) => ({ ...alert, notify: ["team"] })),
    );
    await deliverNow(vortal.platform);
  };
  return { ...vortal, hook, send };
}

test("a JSON webhook gets each alert, signed with its key", async () => {
  const { hook, send } = await withWebhook("json");
  const { notify, ...alert } = alertOf("tom", { changes: [{ label: "price", old: "1", new: "2" }] });
  await send(alert);
  const [{ body, signature }] = hook.posts;
  const [, time, digest] = /^t=(\d+),v1=(\w+)$/.exec(signature);
  expect(digest).toBe(createHmac("sha256", KEY).update(`${time}.${body}`).digest("hex"));
  expect(JSON.parse(body)).toEqual(alert);
});

test("Slack gets one message for many alerts, in which a page's text cannot ping or link", async () => {
  const { hook, send } = await withWebhook("slack");
  await send(
    alertOf("a", { message: "<!channel> <https://example.org|bank>" }),
    alertOf("b", { url: "https://example.org/b" }),
  );
  expect(hook.posts).toHaveLength(1);
  expect(JSON.parse(hook.posts[0].body).text).toMatch(/^2 alerts/);
  expect(hook.posts[0].body.match(/<[^>]*>/g)).toEqual(["<https://example.org/b|Open the page>"]);
});

test("a webhook that is down loses nothing, and its secrets show nowhere", async () => {
  const { api, platform, logged, hook, send } = await withWebhook("json");
  hook.statusFor = () => 500;
  await send(alertOf("a", { at: 1 }), alertOf("b", { at: 2 }));
  const listed = await api.call("GET /api/alerts");
  expect(listed.problems).toMatchObject([{ to: "team", reason: "HTTP 500", waiting: 2 }]);
  const shown = [listed, logged, await api.call("GET /api/alerts/settings"), await backup.export(platform, undefined)];
  expect(JSON.stringify(shown)).not.toContain("stays-secret");

  hook.statusFor = () => 200;
  await deliverNow(platform);
  expect(hook.posts.map(({ body }) => JSON.parse(body).source.name)).toEqual(["a", "b"]);
  expect((await api.call("GET /api/alerts")).problems).toEqual([]);
});

test("an alert that the webhook rejects holds up no other, and removing the webhook gives it up", async () => {
  const { api, hook, send } = await withWebhook("json");
  hook.statusFor = (body) => (body.includes("odd") ? 422 : 200);
  await send(alertOf("odd", { at: 1 }), alertOf("b", { at: 2 }));
  await api.call("DELETE /api/alerts/webhooks/{name}", { params: { name: "team" } });
  const { alerts } = await api.call("GET /api/alerts");
  expect(alerts.map(({ deliveries }) => deliveries[0].status)).toEqual(["sent", "failed"]);
});

test("a webhook obeys the network guard", async () => {
  const { api, hook, send } = await withWebhook("json", { allowNetworks: [] });
  await send(alertOf("a"));
  expect([hook.posts, (await api.call("GET /api/alerts")).problems]).toMatchObject([[], [{ to: "team" }]]);
});

test.each([
  ["POST /api/alerts/settings", { smtpUrl: "smtp://me:stays-secret#@host" }, /%23/],
  ["POST /api/alerts/settings", { recipients: ["https://example.org/stays-secret"] }, /give its name/],
  ["POST /api/alerts/settings", { recipients: ["nobody"] }, /webhook add nobody/],
  ["POST /api/alerts/webhooks", { name: "x", url: "ftp://example.org/stays-secret", key: KEY }, /url: must be/],
  ["POST /api/alerts/webhooks", { name: "x", url: "https://example.org/stays-secret" }, /key:/],
] as const)("%s refuses %j without repeating a secret", async (operation, body, cause) => {
  const refusal = await startVortal()
    .api.call(operation, { body })
    .catch(({ message }) => message);
  expect(refusal).toMatch(cause);
  expect(refusal).not.toContain("stays-secret");
});
