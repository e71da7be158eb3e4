import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { backup } from "../../shared/alert/backup.ts";
import { deliverNow, raiseAlerts } from "../../shared/alert/raise.ts";
import { HOUR } from "../../shared/text/duration.ts";
import { serveSite } from "../support/site.ts";
import { startVortal, travel } from "../support/vortal.ts";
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
      response.writeHead(status, status === 429 ? { "retry-after": "600" } : {}).end();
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

const statuses = async (api) => (await api.call("GET /api/alerts")).alerts.map(({ deliveries }) => deliveries[0]);
const sectionsOf = (posts) =>
  posts.flatMap(({ body }) => JSON.parse(body).blocks.filter(({ type }) => type === "section"));
const unescaped = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** Slack's answer, by its limits on blocks, headers, sections and the whole. */
function slackStatus(body) {
  const { blocks } = JSON.parse(body);
  const isTooLong = ({ type, text }) =>
    text.text.length > (type === "header" ? 150 : 3000) || !text.text.isWellFormed();
  return blocks.length > 50 || blocks.some(isTooLong) || body.length > 13_000 ? 400 : 200;
}

test.each([
  ["twenty long alerts", 20, (n) => `word${n} `.repeat(450)],
  ["sixty short ones", 60, (n) => `word${n}`],
  ["one of many messages", 1, () => Array.from({ length: 9000 }, (_, n) => `l${n}\n`).join("")],
  ["text that grows when escaped", 3, () => "<&>".repeat(2000)],
  ["text with no spaces", 3, () => "港😀".repeat(3000)],
])("Slack gets %s whole and once, though every third post fails", async (_, count, textOf) => {
  const { api, platform, hook, send } = await withWebhook("slack");
  let tries = 0;
  hook.statusFor = (body) => (++tries % 3 === 2 ? 500 : slackStatus(body));
  const texts = Array.from({ length: count }, (_, n) => textOf(n));
  const differenceOf = (text) => text.match(/.{1,1500}/gsu).map((text) => ({ kind: "same", text }));
  await send(...texts.map((text, n) => alertOf(`w${n}`, { at: n, message: "", difference: differenceOf(text) })));
  while ((await api.call("GET /api/alerts")).problems.length > 0) await deliverNow(platform);
  expect(
    sectionsOf(hook.posts)
      .map(({ text }) => unescaped(text.text))
      .join(""),
  ).toBe(texts.join(""));
  expect(new Set((await statuses(api)).map(({ status }) => status))).toEqual(new Set(["sent"]));
});

test("the one alert that Slack refuses is given up, and those beside it arrive", async () => {
  const { api, hook, send } = await withWebhook("slack");
  hook.statusFor = (body) => (body.includes("odd") ? 400 : 200);
  await send(alertOf("a", { at: 1 }), alertOf("odd", { at: 2 }), alertOf("b", { at: 3 }));
  expect(await statuses(api)).toMatchObject([
    { status: "sent" },
    { status: "failed", error: "HTTP 400" },
    { status: "sent" },
  ]);
  expect([hook.posts.length, (await api.call("GET /api/alerts")).problems]).toEqual([2, []]);
});

test("Slack is left alone for as long as its 429 asks, and then gets the alert", async () => {
  const { platform, hook, send } = await withWebhook("slack");
  hook.statusFor = () => 429;
  await send(alertOf("a"));
  hook.statusFor = () => 200;
  for (const posts of [0, 1]) {
    travel(platform, HOUR / 10);
    await deliverNow(platform);
    expect(hook.posts).toHaveLength(posts);
  }
});

test.each([403, 404, 410])("a Slack webhook that answers %i is asked once", async (status) => {
  const { api, platform, hook, send } = await withWebhook("slack");
  let tries = 0;
  hook.statusFor = () => ++tries && status;
  await send(alertOf("a"), alertOf("b"));
  await deliverNow(platform);
  expect([tries, await statuses(api)]).toMatchObject([1, [{ status: "failed" }, { status: "failed" }]]);
});

test.each([
  [404, "failed"],
  [422, "failed"],
  [503, "waiting"],
])("after a day of %i from a JSON webhook, its alert is %s", async (answer, status) => {
  const { api, platform, hook, send } = await withWebhook("json");
  hook.statusFor = () => answer;
  await send(alertOf("a"));
  for (const expected of ["waiting", status]) {
    travel(platform, 13 * HOUR);
    await deliverNow(platform);
    expect(await statuses(api)).toMatchObject([{ status: expected }]);
  }
});

test("a webhook is replaced only when that is asked for", async () => {
  const { api, hook, send } = await withWebhook("json");
  const other = await serveSite({ "/": "ok" });
  const body = { name: "TEAM", url: other.url, key: KEY };
  await expect(api.call("POST /api/alerts/webhooks", { body })).rejects.toThrow(/already a webhook named "team"/);
  await send(alertOf("a"));
  await api.call("POST /api/alerts/webhooks", { body: { ...body, replace: true } });
  await send(alertOf("b"));
  expect([hook.posts.length, await statuses(api)]).toMatchObject([1, [{ status: "sent" }, { status: "sent" }]]);
});

test("a webhook that is in use is not removed, and the refusal names each user", async () => {
  const { api } = await withWebhook("slack");
  const [{ url }, notify] = [await serveSite({}), ["Team"]];
  await api.call("POST /api/alerts/settings", { body: { recipients: notify } });
  await api.call("POST /api/watches", { body: { name: "w", url, notify } });
  await api.call("POST /api/prices", { body: { name: "p", product: "PC", urls: [url], notify } });
  await api.call("POST /api/topics", { body: { name: "t", seeds: [url] } });
  await api.call("POST /api/topics/{topic}/saved-searches", { params: { topic: "t" }, body: { q: "s", notify } });
  await expect(api.call("DELETE /api/alerts/webhooks/{name}", { params: { name: "TEAM" } })).rejects.toThrow(
    'in use by the default recipients, the watch "w", the price watch "p", the saved search "s" in t.',
  );
  expect(await api.call("GET /api/alerts/settings")).toMatchObject({
    recipients: ["team"],
    webhooks: [{ name: "team" }],
  });
});
