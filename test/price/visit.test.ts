import { describe, expect, test } from "vitest";
import { type Pages, reply, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";
import { checkPrices, PRODUCT, plainShop } from "./shops.ts";

const redirectTo = (location: string) => (_, response) => response.writeHead(301, { location }).end();

/** Watches the shop at /p?id=1, which shows `first` and from the second check on redirects to `to`. */
async function afterRedirect(first: Pages[string], to: string, name: string, settings = {}, shop = {}) {
  const { api } = startVortal();
  const site = await serveSite({ "/p?id=1": first, [to]: plainShop("$199.00", name) });
  const urls = [{ url: `${site.url}/p?id=1`, ...shop }];
  await api.call("POST /api/prices", { body: { name: "pc", product: PRODUCT, urls, below: "$220", ...settings } });
  await checkPrices(api, "pc");
  site.pages["/p?id=1"] = redirectTo(to);
  return checkPrices(api, "pc");
}

describe("a listed shop's address that redirects", () => {
  test.each([
    ["another brand", PRODUCT, "/axim", "Dell Axim Pocket PC", {}, {}],
    ["another id", PRODUCT, "/p?id=2", "HP Jornada Pocket PC", {}, {}],
    ["the shop's front page", PRODUCT, "/", "Today's deal", {}, {}],
    ["another capacity", `${PRODUCT} 64 MB`, "/small", `${PRODUCT} 32 MB`, {}, {}],
    ["one that fits a vague product too", "Anker Soundcore kettle", "/b", "Bosch kettle", { product: "kettle" }, {}],
    [
      "one that shares a number",
      "Bosch 800 Dishwasher",
      "/b",
      "Bosch 800 Oven",
      { product: "Bosch 800 Dishwasher" },
      {},
    ],
    ["another product, though the shop is kept", PRODUCT, "/axim", "Dell Axim", {}, { keep: true, css: ".price" }],
  ])("to %s gives no price, and says why", async (_, before, to, name, settings, shop) => {
    const { alerts, offers } = await afterRedirect(plainShop("$249.00", before), to, name, settings, shop);
    expect(alerts.filter(({ message }) => message.includes("199"))).toEqual([]);
    expect(offers).toMatchObject([{ amount: "249.00", stale: expect.stringContaining(`redirects to "${name}"`) }]);
  });

  test.each([
    ["under the same name", PRODUCT, "/new", PRODUCT, {}],
    ["with words added", PRODUCT, "/new", `${PRODUCT}, silver`, {}],
    ["without its brand", PRODUCT, "/new", "iPAQ Pocket PC", {}],
    ["reworded", `${PRODUCT} handheld`, "/new", "PocketPC HP iPAQ organiser", {}],
    ["that the user calls otherwise", PRODUCT, "/new", PRODUCT, { product: "Ann's birthday present" }],
    ["in another language", PRODUCT, "/de/p?id=1&utm_source=x", "Taschencomputer von HP", {}],
  ])("to the same product %s keeps working", async (_, before, to, name, settings) => {
    const { alerts } = await afterRedirect(plainShop("$249.00", before), to, name, settings);
    expect(alerts).toMatchObject([{ message: expect.stringContaining("199.00 USD") }]);
  });

  test("from the first check on is held to the product's name", async () => {
    const other = await afterRedirect(redirectTo("/new"), "/new", "Dell Axim");
    expect(other).toMatchObject({ offers: [], rejected: [{ reason: expect.stringContaining("redirects") }] });
    expect((await afterRedirect(redirectTo("/new"), "/new", PRODUCT)).offers).toMatchObject([{ amount: "199.00" }]);
  });
});

test("a price with three or four decimals reaches offers, history and alerts as written", async () => {
  const { api } = startVortal();
  const site = await serveSite({ "/fuel": plainShop("$3.459") });
  const body = { name: "pc", product: PRODUCT, urls: [`${site.url}/fuel`], below: "$3.455" };
  await api.call("POST /api/prices", { body });
  expect(await checkPrices(api, "pc")).toMatchObject({ offers: [{ amount: "3.459" }], alerts: [] });
  site.pages["/fuel"] = plainShop("$3.4495");
  expect((await checkPrices(api, "pc")).alerts[0].message).toMatch(/^3.4495 USD .* target of 3.455 USD/);
  const { series } = await api.call("GET /api/prices/{name}/history", { params: { name: "pc" } });
  expect(series[0].points.map(({ amount }) => amount)).toEqual(["3.459", "3.4495"]);
});

test("reading a block page or a picture gives the cause, and the next page its price", async () => {
  const { api } = startVortal();
  const site = await serveSite({
    "/check": "<title>Just a moment...</title><p>Verify you are human to continue.",
    "/photo": reply(200, { "content-type": "image/png" }, "\x89PNG\0"),
    "/shop": plainShop("$15"),
  });
  const sources = Object.keys(site.pages).map((path) => ({ kind: "url", id: path, url: site.url + path }));
  expect(await collect(api.results(await api.call("POST /api/prices/read", { body: { sources } })))).toMatchObject([
    { error: "the site showed a captcha or bot check" },
    { error: expect.stringContaining("image/png") },
    { amount: "15" },
  ]);
});
