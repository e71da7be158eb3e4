import { expect, test } from "vitest";
import { checkPrices, PRODUCT, plainShop } from "../price/shops.ts";
import { serveSite } from "../support/site.ts";
import { fill, follow, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

test("a paused price watch is edited without a check, and reports the fall once it is resumed", async () => {
  const [site, { api, signInUrl }] = await Promise.all([serveSite({ "/": plainShop("$279.00") }), serveEmpty()]);
  await api.call("POST /api/prices", { body: { name: "pc", product: PRODUCT, urls: [site.url] } });
  await checkPrices(api, "pc");
  const page = await open(signInUrl);
  await follow(page, "Prices");
  await follow(page, PRODUCT);
  await press(page, "Pause");
  await see(page, "once you resume it");
  site.pages["/"] = plainShop("$229.00");
  const asked = site.requests.length;

  await follow(page, "Edit");
  await fill(page, "A price below", "250 USD");
  await press(page, "Save");
  await see(page, "Target $250.00");
  expect([site.requests.length, (await api.call("GET /api/alerts")).alerts]).toEqual([asked, []]);

  await press(page, "Resume");
  await expect.poll(async () => (await api.call("GET /api/alerts")).alerts, { timeout: 30_000 }).toHaveLength(1);
});
