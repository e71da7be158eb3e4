import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../shared/text/duration.ts";
import { sendDue } from "../../shared/work/due.ts";
import { PRODUCT, plainShop } from "../price/shops.ts";
import { reply, serveSite } from "../support/site.ts";
import { collect, settle, startVortal, travel } from "../support/vortal.ts";

const KINDS = [
  { kind: "watch", all: "/api/watches", one: "/api/watches/{watch}", define: (url) => ({ url }) },
  {
    kind: "price watch",
    all: "/api/prices",
    one: "/api/prices/{name}",
    define: (url) => ({ product: PRODUCT, urls: [url], discover: "never" }),
  },
];

describe.each(KINDS)("a $kind", ({ all, one, define }) => {
  /** It has had its first check, and its schedule has no other for months. */
  async function start() {
    const { api, platform } = startVortal();
    const site = await serveSite({ "/": plainShop("$100") });
    const params = { watch: "m", name: "m" };
    const cron = `0 0 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`;
    const save = async (more = {}) => {
      await api.call(`POST ${all}`, { body: { name: "m", cron, ...define(site.url), ...more } });
      await settle(platform);
    };
    const order = (action) => api.call(`POST ${one}/${action}`, { params });
    const checkNow = async () => collect(api.results(await order("check")));
    const after = async (ms) => {
      travel(platform, ms);
      await sendDue(platform, platform.now());
      await settle(platform);
      return (await api.call("GET /api/alerts")).alerts.map(({ message }) => message).reverse();
    };
    await save();
    await checkNow();
    return { site, save, order, checkNow, after, show: () => api.call(`GET ${one}`, { params }) };
  }

  test("that fails is retried early, says once that it is broken, and once that it has recovered", async () => {
    const { site, checkNow, after, show } = await start();
    site.pages["/"] = reply(403);
    await checkNow();
    expect(await after(5 * MINUTE)).toEqual([]);
    const broken = expect.stringMatching(/is broken: its last 3 checks .*HTTP 403/);
    expect(await after(5 * MINUTE)).toEqual([broken]);
    await checkNow();
    expect(await show()).toMatchObject({ reason: expect.stringContaining("HTTP 403") });
    site.pages["/"] = plainShop("$100");
    await checkNow();
    await checkNow();
    expect([await after(0), await show()]).toMatchObject([
      [broken, expect.stringMatching(/^Recovered/)],
      { state: "ok" },
    ]);
  });

  test("that fails for a moment says nothing", async () => {
    const { site, checkNow, after, show } = await start();
    site.pages["/"] = reply(403);
    await checkNow();
    site.pages["/"] = plainShop("$100");
    expect([await after(5 * MINUTE), await show()]).toMatchObject([[], { state: "ok" }]);
  });

  test("that is paused asks its site nothing, even when edited, and reports the change on resuming", async () => {
    const { site, save, order, after, show } = await start();
    await order("pause");
    site.pages["/"] = plainShop("$90");
    const asked = site.requests.length;
    await save({ every: "1h", cron: undefined });
    expect([await after(DAY), await show(), site.requests.length]).toMatchObject([[], { paused: true }, asked]);
    await order("resume");
    expect(await after(MINUTE)).toHaveLength(1);
  });

  test("that is paused is checked when the user asks, and stays paused", async () => {
    const { site, order, checkNow, show } = await start();
    await order("pause");
    site.pages["/"] = plainShop("$90");
    expect([await checkNow(), await show()]).toMatchObject([[{ alerts: [{}] }], { paused: true }]);
  });
});
