import { describe, expect, test } from "vitest";
import { serveProvider } from "../support/providers.ts";
import { serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";
import { checkPrices, plainShop, productPage } from "./shops.ts";

const PIXEL = "Google Pixel 8";
const params = { name: "phone" };
const messagesOf = ({ alerts }) => alerts.map(({ message }) => message);

async function watching(pages, settings = {}, shop = {}) {
  const { api } = startVortal();
  const site = await serveSite(pages);
  const urls = Object.keys(pages).map((path) => ({ url: site.url + path, ...shop }));
  await api.call("POST /api/prices", { body: { ...params, product: PIXEL, urls, below: "$600", ...settings } });
  const check = (changes = {}) => {
    Object.assign(site.pages, changes);
    return checkPrices(api, "phone");
  };
  const edit = async (changes) => {
    const { definition, revision } = await api.call("GET /api/prices/{name}", { params });
    await api.call("POST /api/prices", { body: { ...definition, ...changes }, query: { revision } });
    return check();
  };
  const sayYes = (url: string) => api.call("POST /api/prices/{name}/shops", { params, body: { url } });
  return { api, site, check, edit, sayYes, first: await check() };
}

test("a search takes the product, rejects its neighbour and asks about a doubtful page, which alerts only after a yes", async () => {
  const web = await serveSite({
    "/8a": plainShop("$399", "Google Pixel 8a 128GB"),
    "/bundle": plainShop("$549", "Google Pixel 8 Starter Bundle"),
    "/8": plainShop("$649", "Pixel 8 128GB Obsidian"),
  });
  await serveProvider("searxng", () =>
    Object.keys(web.pages).map((path) => ({ url: web.url + path, title: "", snippet: "" })),
  );
  const { first, check, sayYes } = await watching({ "/a": plainShop("$699", PIXEL) });
  expect(first).toMatchObject({
    alerts: [],
    offers: [{ amount: "649" }, { amount: "699" }],
    rejected: [{ reason: "another model (8a)" }, { doubtful: true }],
    doubtful: [{ title: "Google Pixel 8 Starter Bundle" }],
  });
  expect(await check()).toMatchObject({ alerts: [], doubtful: [{}] });
  await sayYes(`${web.url}/bundle`);
  expect(await check()).toMatchObject({
    doubtful: [],
    alerts: [{ message: "549 USD at 127.0.0.1: below your target of 600 USD (Google Pixel 8 Starter Bundle)" }],
  });
});

test("a page whose longer name may be another product's alerts only after a yes", async () => {
  const { site, first, check, sayYes } = await watching({ "/a": plainShop("$9", "Dune Messiah") }, { product: "Dune" });
  expect(first).toMatchObject({ alerts: [], offers: [], doubtful: [{ reason: "perhaps another product (messiah)" }] });
  await sayYes(`${site.url}/a`);
  expect((await check()).alerts).toHaveLength(1);
});

test("reading pages says which sell the product", async () => {
  const { api } = startVortal();
  const sources = ["Pixel 8, Hazel", "Google Pixel 8 Pro", "Google Pixel 8 Charger"].map((title) => ({
    kind: "record",
    id: title,
    title,
    text: "",
  }));
  const job = await api.call("POST /api/prices/read", { body: { sources, product: PIXEL } });
  expect(await collect(api.results(job))).toMatchObject([
    { same: true },
    { same: false, doubtful: false, reason: "another model (8 pro)" },
    { same: false, doubtful: true },
  ]);
});

describe("a page that turns into another product is no price drop", () => {
  test.each([
    ["a smaller capacity", "Google Pixel 8 128GB", {}, {}],
    ["something else altogether", "Bosch Kettle", {}, {}],
    ["though the shop is kept", "Google Pixel 8a 256GB", {}, { keep: true }],
    ["though the watch names no product", "Google Pixel 8a 256GB", { product: undefined }, {}],
  ])("%s", async (_, name, settings, shop) => {
    const { site, check, sayYes } = await watching(
      { "/a": plainShop("$699", "Google Pixel 8 256GB") },
      { ...settings, below: undefined, drop: "5%", alertOn: "price" },
      shop,
    );
    expect(await check({ "/a": plainShop("$549", name) })).toMatchObject({
      alerts: [],
      offers: [{ amount: "699", stale: expect.stringContaining("now shows another") }],
      doubtful: [{ title: name }],
    });
    await sayYes(`${site.url}/a`);
    expect(await check()).toMatchObject({ doubtful: [], offers: [{ amount: "549", title: name, change: null }] });
  });

  test("but one that is reworded, or was away for a while, still alerts", async () => {
    const { check } = await watching({ "/a": plainShop("$699", "Google Pixel 8 256GB") });
    await check({ "/a": productPage("<p>We are counting our stock.</p>", { name: "Back soon" }) });
    const { alerts } = await check({ "/a": plainShop("$549", "SALE: Google Pixel 8 (256 GB)") });
    expect(alerts).toHaveLength(1);
  });
});

describe("editing a watch", () => {
  test("to reword its product or add a barcode keeps the lowest price and repeats no alert", async () => {
    const { first, check, edit } = await watching({ "/a": plainShop("$549", PIXEL) });
    expect(first.alerts).toHaveLength(1);
    await check({ "/a": plainShop("$579", PIXEL) });
    for (const changes of [{ gtin: "4006381333931" }, { product: "Pixel 8 by Google" }, { product: "Ann's present" }])
      expect(await edit(changes)).toMatchObject({ alerts: [], offers: [{ amount: "579", lowest: "549" }] });
  });

  test("to another product forgets the old one's prices, and the pages accepted for it", async () => {
    const { site, edit, sayYes } = await watching({ "/a": plainShop("$549", PIXEL) });
    await sayYes(`${site.url}/a`);
    expect(await edit({ product: "Google Pixel 9" })).toMatchObject({ alerts: [], offers: [], doubtful: [{}] });
  });

  test("takes back a dropped shop that is typed in, and lets go of an added one that is deleted", async () => {
    const { api, site, edit, sayYes } = await watching({
      "/a": plainShop("$699", PIXEL),
      "/b": plainShop("$689", PIXEL),
    });
    site.pages["/c"] = plainShop("$679", PIXEL);
    await api.call("DELETE /api/prices/{name}/shops", { params, query: { url: `${site.url}/a` } });
    await sayYes(`${site.url}/c`);
    const { offers } = await edit({ urls: [`${site.url}/a`, `${site.url}/b`] });
    expect(offers.map(({ amount }) => amount)).toEqual(["689", "699"]);
  });
});

test.each([
  [{ above: "$720" }, [0, 1, 0], "above your limit of 720 USD"],
  [{ rise: "5%" }, [0, 1, 0], "up 7.1% from 700 USD"],
  [{ alertOn: "price" }, [1, 1, 1], "+5.6% from 710 USD"],
])("%j alerts on a rising price", async (settings, counts, reason) => {
  const { check } = await watching({ "/a": plainShop("$700", PIXEL) }, { below: undefined, ...settings });
  const sent = [];
  for (const price of ["$710", "$750", "$690"]) sent.push(messagesOf(await check({ "/a": plainShop(price, PIXEL) })));
  expect([sent.map(({ length }) => length), sent[1][0]]).toEqual([counts, expect.stringContaining(reason)]);
});

test("a new watch does not show the alerts of a removed one of its name", async () => {
  const { api, site, first } = await watching({ "/a": plainShop("$549", PIXEL) });
  await api.call("DELETE /api/prices/{name}", { params });
  await api.call("POST /api/prices", { body: { ...params, urls: [`${site.url}/a`] } });
  const { alerts } = await api.call("GET /api/alerts", { query: { ...params, kind: "price" } });
  expect([first.alerts.length, alerts]).toEqual([1, []]);
});
