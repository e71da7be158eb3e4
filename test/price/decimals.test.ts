import { expect, test } from "vitest";
import { readOffer } from "../../shared/price/read/offer.ts";
import { BUY, jsonLd, PRODUCT, productPage, read } from "./shops.ts";

const marked = (price: unknown, more = {}) => jsonLd({ "@type": "Product", name: PRODUCT, offers: { price, ...more } });
const shop = (price: string, lang: string, head = "") =>
  productPage(`<p class="price">${price}</p>${BUY}`, { lang, head });

test.each([
  ["en-US", "$3.459", "3.459"],
  ["en-US", "$3,459", "3459"],
  ["en-US", "$<span itemprop=price>3.459</span>", "3.459"],
  ["en-US", "3.459", "3.459"],
  ["en-GB", "£1.459", "1.459"],
  ["en-GB", "145.9p", "1.459"],
  ["en-IE", "€1.759", "1.759"],
  ["de", "1,759 €", "1.759"],
  ["de", "<span itemprop=price>1,759</span> €", "1.759"],
  ["de", "1.759 €", "1759"],
  ["de-CH", "CHF 1.795", "1.795"],
  ["fr-CA", "1,659 $", "1.659"],
  ["pt-BR", "R$ 5,899", "5.899"],
  ["pt-BR", "R$ 5.899", "5899"],
  ["es-MX", "$1,299", "1299"],
  ["es-CL", "$12.990", "12990"],
])("on a page in %s, %s is %s", (lang, price, amount) => {
  expect(read(shop(price, lang)).amount).toBe(amount);
});

test.each([
  ["the sign comes last", shop("1.299 €", "en")],
  ["the currency's country writes a comma", shop("Rp 1.299", "en")],
  ["the currency's country writes a point", shop("$1,299", "es")],
  ["other amounts have a decimal comma", shop("€1.299</p><p>Delivery: €4,95", "en")],
  ["markup gives the amount", shop("$1.299", "en", marked(1299))],
  ["markup names a currency with no cents", shop("$1.299", "en", marked("", { priceCurrency: "CLP" }))],
  ["markup only repeats the spelling", shop("1.299 €", "de", marked("1.299"))],
  ["the shop is Dutch", shop("€ 1.299", "en"), "https://shop.example.nl/p"],
])("a page's language does not make decimals of thousands when %s", (_, html, url) => {
  expect(read(html, url).amount).toBe("1299");
});

test.each([
  [0.0045, "0.0045"],
  ["0.00045", "0.00045"],
  [4.5e-7, "0.00000045"],
  ["3.459", "3.459"],
  ["1.0834", "1.0834"],
  ["19.9900", "19.99"],
  [19.989999999, "19.99"],
  [0.30000000000000004, "0.3"],
])("%j in markup is %s", (price, amount) => {
  expect(read(productPage(BUY, { head: marked(price) })).amount).toBe(amount);
});

test("markup that the page shows rounded to cents is read as shown", () => {
  expect(read(shop("£29.16", "en", marked("29.1583")))).toMatchObject({
    amount: "29.16",
    found: "json-ld and p.price",
  });
});

test("a user's selector reads an amount as its page writes it", async () => {
  const selected = async (price: string, lang: string) =>
    (await readOffer({ url: "", type: "text/html", body: Buffer.from(shop(price, lang)) }, ".price")).amount;
  expect([await selected("1,759 €", "de"), await selected("$12.990", "es-CL")]).toEqual(["1.759", "12990"]);
});

test("a screen's resolution is not pence", () => {
  expect(read(productPage(`<p class="price-option">1080p</p>${BUY}`)).amount).toBeNull();
});
