import { expect, test } from "vitest";
import { PRODUCT, plainShop } from "../price/shops.ts";
import { serveSite } from "../support/site.ts";
import { expectTexts, faultsOfView, fill, follow, press, see, serveEmpty, useBrowser } from "./support/browser.ts";

const open = useBrowser();

test("from a shop's address to a price table, with each mistake named beside its field", async () => {
  const shops = {
    "/a": plainShop("$279.00"),
    "/b": plainShop("$239.50"),
    "/gone": plainShop("$199.00", PRODUCT, "<p>Sold out</p>"),
    "/case": plainShop("$19.00", `Case for ${PRODUCT}`),
    "/silver": plainShop("$245.00", `${PRODUCT} Pro`),
  };
  const [site, { signInUrl }] = await Promise.all([serveSite(shops), serveEmpty()]);
  const page = await open(signInUrl);
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const expectFault = (name: string) => field(name).and(page.locator("[aria-invalid=true]")).waitFor();
  const listed = (...paths: string[]) => paths.map((path) => site.url + path).join("\n");
  const prices = page.getByRole("region", { name: "Offers" }).locator("strong");
  const doubtful = page.getByRole("region", { name: "Is this the product?" });

  await follow(page, "Prices");
  await follow(page, "New price watch");
  await press(page, "Find prices");
  await expectFault("Product");
  await page.evaluate(`location.hash = "#/new-price?url=${encodeURIComponent(`${site.url}/a`)}"`);
  await expect.poll(() => field("Shops").inputValue(), { timeout: 30_000 }).toBe(`${site.url}/a`);
  await fill(page, "Shops", listed(...Object.keys(shops)));
  await fill(page, "A price below", "250 USD");
  await fill(page, "Compare in", "euros");
  await press(page, "Find prices");
  await expectFault("Compare in");
  expect(await page.locator("main").innerText()).not.toContain("convertTo");
  await fill(page, "Compare in", "");
  await press(page, "Find prices");
  await page.getByRole("heading", { name: PRODUCT, exact: true }).waitFor();
  await expectTexts(prices).toEqual(["$239.50", "$279.00", "$199.00"]);
  expect([await page.getByText("Under target").count(), await faultsOfView(page)]).toEqual([1, []]);

  await press(doubtful.getByRole("listitem").filter({ hasText: "Case for" }), "No");
  await expect.poll(() => doubtful.getByRole("listitem").count(), { timeout: 30_000 }).toBe(1);
  await press(doubtful, "Yes, watch it");
  await expectTexts(prices).toEqual(["$239.50", "$245.00", "$279.00", "$199.00"]);

  site.pages["/a"] = plainShop("$229.00");
  await press(page, "Check now");
  await expectTexts(prices).toEqual(["$229.00", "$239.50", "$245.00", "$199.00"]);
  await page.getByRole("figure").locator("canvas").waitFor();
  await page
    .getByRole("button", { name: /^Drop / })
    .first()
    .click();
  await press(page, "Drop for good");
  await expectTexts(prices).toEqual(["$239.50", "$245.00", "$199.00"]);

  // The dropped shop is typed back in, and the added one deleted.
  await follow(page, "Edit");
  await fill(page, "Shops", listed("/a", "/b"));
  await fill(page, "Barcode", "12");
  await press(page, "Save");
  await expectFault("Barcode");
  await fill(page, "Barcode", "4006381333931");
  await press(page, "Save");
  await expectTexts(prices).toEqual(["$229.00", "$239.50"]);

  await fill(page, "A shop’s page for this product", "ftp://shop");
  await press(page, "Add a shop");
  await expectFault("A shop’s page for this product");
  await fill(page, "A shop’s page for this product", `${site.url}/silver`);
  await press(page, "Add a shop");
  await expectTexts(prices).toEqual(["$229.00", "$239.50", "$245.00"]);
  await see(page, "below your target");
});
