import { describe, expect, test } from "vitest";
import { nextRun } from "../../shared/monitor/schedule.ts";
import { backup } from "../../shared/price/backup.ts";
import { addPoints, MAX_POINTS } from "../../shared/price/history.ts";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { sendDue } from "../../shared/work/due.ts";
import { serveProvider } from "../support/providers.ts";
import { type Pages, reply, serveSite } from "../support/site.ts";
import { crawlToEnd, startVortal, travel } from "../support/vortal.ts";
import { behindLogin, checkPrices, LOGIN, PRODUCT, plainShop, productPage } from "./shops.ts";

const SOLD_OUT = "<p>Sold out</p>";
const params = { name: "pc" };
const shopOf = (given: Pages[string]) =>
  typeof given === "string" && !given.startsWith("<") ? plainShop(given) : given;

/** A watch that has had its first check. Each page is given as a price, or whole. */
async function watching(pages: Pages, settings = {}) {
  const vortal = startVortal();
  const site = await serveSite({});
  const check = (changes: Pages = {}) => {
    for (const [path, page] of Object.entries(changes)) site.pages[`/${path}`] = shopOf(page);
    return checkPrices(vortal.api, "pc");
  };
  const alerts = async (changes?: Pages) =>
    (await check(changes)).alerts.map(({ message }) =>
      message.replace(" at 127.0.0.1", "").replace(` (${PRODUCT})`, ""),
    );
  const body = {
    ...params,
    product: PRODUCT,
    urls: Object.keys(pages).map((path) => `${site.url}/${path}`),
    ...settings,
  };
  await vortal.api.call("POST /api/prices", { body });
  return { ...vortal, site, body, check, alerts, first: await check(pages) };
}

describe("alerts", () => {
  test("2879.2 and 2879.20 are one price", async () => {
    const { api, check } = await watching({ a: "$2879.2" }, { drop: "0.1%", alertOn: "lowest" });
    expect(await check({ a: "$2879.20" })).toMatchObject({ alerts: [], offers: [{ change: null }] });
    expect((await api.call("GET /api/prices/{name}/history", { params })).series[0].points).toHaveLength(1);
  });

  test("a price that falls 1% a day alerts once it is 5% below the last one reported", async () => {
    const { alerts } = await watching({ a: "$100" }, { drop: "5%" });
    const sent = [];
    for (let price = 99; price >= 90; price--) sent.push(...(await alerts({ a: `$${price}` })));
    expect(sent).toEqual(["95 USD: down 5% from 100 USD", "90 USD: down 5.3% from 95 USD"]);
  });

  test("a target alerts when it is passed, when the price goes lower still, and when it is passed anew", async () => {
    const { alerts } = await watching({ a: "$260", b: "$270" }, { below: "$250" });
    const counts = [];
    for (const a of ["$250", "$240", "$240", "$245", "$230", "$255", "$249"]) counts.push((await alerts({ a })).length);
    expect(counts).toEqual([0, 1, 0, 0, 1, 0, 1]);
    expect(await alerts({ b: "$249.50" })).toEqual([]);
  });

  test("by default a new lowest, a new cheapest shop and a return to stock alert", async () => {
    const { first, alerts } = await watching({ a: "$100", b: "$110", c: plainShop("$120", PRODUCT, SOLD_OUT) });
    expect(first.alerts).toEqual([]);
    expect(await alerts({ a: "$90" })).toEqual(["90 USD: the lowest price so far"]);
    expect(await alerts({ a: "$115" })).toEqual(["110 USD: now the cheapest shop"]);
    expect(await alerts({ c: "$120" })).toEqual(["120 USD: back in stock"]);
    expect(await alerts()).toEqual([]);
  });

  test("a shop that switches currency is shown as that, never as a drop", async () => {
    const settings = {
      drop: "5%",
      below: "95 USD",
      alertOn: "lowest, cheapest",
      convertTo: "USD",
      rates: { eur: 1.1 },
    };
    const { check, alerts } = await watching({ a: "$100", b: "$98" }, settings);
    const { offers, alerts: sent } = await check({ a: "80 €" });
    expect([sent, await alerts()]).toEqual([[], []]);
    expect(offers[0]).toMatchObject({
      currency: "EUR",
      change: { from: "100", currency: "USD", percent: null },
      lowest: "80",
    });
  });

  test.each([
    ["403", reply(403)],
    ["captcha", "<title>Just a moment...</title>"],
  ])("after a %s stock is unknown, the last price is shown with its age, and nothing alerts", async (_, blocked) => {
    const { first, check, alerts } = await watching(
      { a: "$100", b: "$110" },
      { below: 120, alertOn: "lowest, cheapest, stock" },
    );
    expect(await check({ a: blocked })).toMatchObject({
      alerts: [],
      offers: [
        { amount: "110" },
        { amount: "100", availability: null, seenAt: first.offers[0].seenAt, stale: expect.any(String) },
      ],
    });
    expect(await alerts({ a: "$100" })).toEqual([]);
  });

  test("a jump that is gone on the next request is ignored", async () => {
    const { check } = await watching({ a: "$100" });
    const prices = ["$40", "$100"];
    const flickering = (request, response) => reply(200, {}, plainShop(prices.shift()!))(request, response);
    expect(await check({ a: flickering })).toMatchObject({ alerts: [], offers: [{ amount: "100", lowest: "100" }] });
    expect(prices).toEqual([]);
  });

  test("an implausible jump waits for another check, which comes soon", async () => {
    const { check, alerts } = await watching({ a: "$100" });
    const held = await check({ a: "$1" });
    expect(held).toMatchObject({
      alerts: [],
      offers: [{ amount: "100", stale: expect.stringContaining("a jump to 1") }],
    });
    expect(held.nextCheckAt).toBeLessThan(Date.now() + HOUR / 10);
    expect(await alerts()).toEqual(["1 USD: the lowest price so far"]);
  });

  test("a page that turns into the next model gives no price", async () => {
    const { check } = await watching({ a: "$100" });
    const { alerts, offers } = await check({ a: plainShop("$80", `${PRODUCT} 2`) });
    expect([alerts, offers[0].amount, offers[0].stale]).toEqual([[], "100", "the page now shows another model (pc 2)"]);
  });

  test("the tick runs a check that is due", async () => {
    const { api, platform, site, check } = await watching({ a: "$100" }, { every: "6h" });
    // A run due within a minute waits on a real timer, which travel cannot move. So start just after one.
    travel(platform, nextRun({ every: "6h" }, platform.now(), params.name) - platform.now());
    await check();
    site.pages["/a"] = plainShop("$90");
    travel(platform, 6 * HOUR + 5000);
    await sendDue(platform, platform.now());
    await expect
      .poll(async () => (await api.call("GET /api/alerts")).alerts)
      .toMatchObject([{ source: { kind: "price" } }]);
  });
});

describe("currencies", () => {
  const shops = { a: "$100", b: "95 €", c: "£70", d: "$90" };
  const daily = "<Cube time='2030-01-02'><Cube currency='USD' rate='1.25'/><Cube currency='GBP' rate='0.8'/></Cube>";

  test("are grouped, and the ECB is not asked", async () => {
    const ecb = await serveSite({ "*": daily });
    const { first } = await watching(shops, { below: "80 USD", ratesUrl: ecb.url });
    expect(first.offers.map(({ amount, currency }) => amount + currency)).toEqual([
      "90USD",
      "100USD",
      "95EUR",
      "70GBP",
    ]);
    expect(first).toMatchObject({ alerts: [], problems: [expect.stringContaining("EUR, GBP are not compared")] });
    expect(ecb.requests).toEqual([]);
  });

  test("are converted on request, at the user's rate or else the ECB's, and the rate is shown", async () => {
    const ecb = await serveSite({ "*": daily });
    const { check } = await watching(shops, { convertTo: "usd", rates: { EUR: "0,9" }, ratesUrl: ecb.url });
    expect((await check()).offers).toMatchObject([
      { amount: "95", converted: { amount: "85.50", currency: "USD", rate: "0.9", source: "your rate" } },
      { amount: "90", converted: null },
      { amount: "100" },
      { amount: "70", converted: { amount: "109.38", rate: "1.5625", source: "ECB 2030-01-02" } },
    ]);
    expect(ecb.requests).toHaveLength(1);
  });

  test("stay apart, with the reason, when there is no rate", async () => {
    const { first } = await watching(
      { a: "$100", b: "95 €" },
      { convertTo: "USD", ratesUrl: (await serveSite({})).url },
    );
    expect(first.problems).toEqual([expect.stringMatching(/no rate from EUR to USD.*HTTP 404/)]);
  });
});

describe("shops", () => {
  test.each([
    [{}, /urls.*topic.*provider set/],
    [{ urls: "example.org/a", below: "cheap" }, /below: must be an amount/],
    [{ urls: [{ url: "example.org/a", css: "p[" }] }, /not a CSS selector/],
    [{ urls: "example.org/a", drop: 0.05 }, /as in 5%/],
    [{ discover: false }, /must be listed under urls/],
    [{ urls: "example.org/a", notify: "team" }, /webhook add team/],
    [{ urls: "example.org/a", rates: { EUR: 1 } }, /need a currency to convert to/],
  ])("%j is refused with the fix", async (settings, message) => {
    const body = { ...params, product: PRODUCT, ...settings };
    await expect(startVortal().api.call("POST /api/prices", { body })).rejects.toThrow(message);
  });

  test("are found in a crawled topic", async () => {
    const { api } = startVortal();
    const site = await serveSite({ "/pc": plainShop("$100"), "/kettle": plainShop("$20", "HP kettle") });
    await crawlToEnd(api, { name: "gadgets", seeds: [`${site.url}/pc`, `${site.url}/kettle`] });
    await api.call("POST /api/prices", { body: { ...params, product: PRODUCT } });
    expect(await checkPrices(api, "pc")).toMatchObject({ offers: [{ amount: "100", origin: "topic" }], rejected: [] });
  });

  test("are looked for again on a slower schedule, but not those dropped, repeated or far too cheap", async () => {
    const web = await serveSite({
      "/x": plainShop("$105"),
      "/x?ref=1": plainShop("$105"),
      "/y": plainShop("$95"),
      "/z": plainShop("$9"),
    });
    const listed = ["/x", "/x?ref=1", "/z"];
    await serveProvider("searxng", () => listed.map((path) => ({ url: web.url + path, title: "", snippet: "" })));
    const { api, platform, body, first, check } = await watching({ a: "$100" });
    expect(first.rejected.map(({ reason }) => reason).sort()).toEqual([
      expect.stringMatching(/too far below/),
      expect.stringMatching(/same offer/),
    ]);
    await api.call("DELETE /api/prices/{name}/shops", { params, query: { url: `${web.url}/x` } });
    await api.call("POST /api/prices", { body });
    listed.length = 1;
    await check();
    listed.push("/y");
    expect((await check()).offers.map(({ amount }) => amount)).toEqual(["100"]);
    travel(platform, 7 * DAY);
    expect((await check()).offers.map(({ amount }) => amount)).toEqual(["95", "100"]);
  });

  test("a rejected page can be added, with a selector", async () => {
    const { api, site, first, check } = await watching({
      a: plainShop("$100", `${PRODUCT} Pro`, "<p id=club>$91</p>"),
    });
    expect(first).toMatchObject({ offers: [], rejected: [{ reason: "another model (pc pro)" }] });
    await api.call("POST /api/prices/{name}/shops", { params, body: { url: `${site.url}/a`, css: "#club" } });
    expect(await check()).toMatchObject({ offers: [{ amount: "91", found: "your selector #club" }], rejected: [] });
  });
});

describe("history", () => {
  test("is bounded, and goes with its watch", async () => {
    const { api, platform, body, site } = await watching({ a: "$100" });
    const points = Array.from({ length: 600 }, (_, at) => ({ at, amount: "1", currency: "USD", availability: null }));
    await addPoints(platform, "pc", { url: `${site.url}/a`, points });
    const history = async () => (await api.call("GET /api/prices/{name}/history", { params })).series[0].points;
    expect([(await history()).length, (await history()).at(-1).amount]).toEqual([MAX_POINTS, "100"]);
    await api.call("DELETE /api/prices/{name}", { params });
    await api.call("POST /api/prices", { body });
    await checkPrices(api, "pc");
    expect(await history()).toHaveLength(1);
  });

  test("a restored watch has its offers and history, and repeats no alert", async () => {
    const { api, platform, check } = await watching({ a: "$100" }, { below: "95 USD", drop: 5 });
    const { offers } = await check({ a: "$90" });
    const { records, next } = await backup.export(platform, undefined);
    expect(await backup.export(platform, next)).toEqual({ records: [] });
    const copy = startVortal();
    for (let round = 0; round < 2; round++) await backup.restore(copy.platform, JSON.parse(JSON.stringify(records)));
    expect((await copy.api.call("GET /api/prices/{name}", { params })).offers).toEqual(offers);
    const csvOf = async (client) =>
      (await client.request("GET /api/prices/{name}/history", { params, query: { format: "csv" } })).text();
    expect(await csvOf(copy.api)).toBe(await csvOf(api));
    expect(await csvOf(api)).toMatch(/,100,USD,InStock.*,90,USD,InStock/s);
    expect((await checkPrices(copy.api, "pc")).alerts).toEqual([]);
  });
});

test("a watch is not broken while one shop answers, if only to say that it is sold out", async () => {
  const { check } = await watching({ a: reply(403), b: productPage(SOLD_OUT) });
  expect(await check()).toMatchObject({ state: "ok" });
  expect(await check({ b: reply(404) })).toMatchObject({
    state: "failing",
    problems: [expect.stringMatching(/403.*404/)],
  });
});

test("a shop's password is sent to it, kept through an edit, and shown nowhere", async () => {
  const { api, platform, logged, site, body, check } = await watching({ a: "$100" }, { below: "95" });
  const locked = await serveSite({ "/": behindLogin(() => plainShop("$90")) });
  const url = locked.url.replace("//", `//${LOGIN}@`);
  const shown = [await api.call("POST /api/prices/{name}/shops", { params, body: { url } })];
  shown.push(await api.call("POST /api/prices", { body: { ...shown[0].definition, exclude: [`${url}/x`] } }));
  shown.push(await check(), await api.call("GET /api/alerts"), await backup.export(platform, undefined), logged);
  expect(shown[2]).toMatchObject({ offers: [{ amount: "90" }, { amount: "100" }], alerts: [{}] });
  expect(JSON.stringify([shown, site.requests])).not.toMatch(new RegExp(`stays-secret|${btoa(LOGIN)}`));
  expect(await backup.restore(startVortal().platform, shown[4].records)).toEqual([expect.stringContaining(locked.url)]);
  await api.call("DELETE /api/prices/{name}", { params });
  await api.call("POST /api/prices", { body: { ...body, urls: [locked.url] } });
  expect((await check()).offers).toMatchObject([{ stale: expect.stringContaining("401") }]);
});
