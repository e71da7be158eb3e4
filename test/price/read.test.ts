import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readOffer } from "../../shared/price/read/offer.ts";
import { inspectShop } from "../../shared/price/shops/inspect.ts";
import { readPriceText, soleFigure } from "../../shared/text/money.ts";
import { BUY, jsonLd, PRODUCT, plainShop, productPage, read } from "./shops.ts";

const product = (offers: unknown, more = {}) => ({ "@type": "Product", name: PRODUCT, offers, ...more });
const offer = (price: unknown, more = {}) => ({ "@type": "Offer", price, priceCurrency: "USD", ...more });
const marked = (data: unknown, body = BUY) => productPage(body, { head: jsonLd(data) });
const card = (name: string, price: string) =>
  `<li><a href="/${name}"><img src="x.png">${name}</a><span class="price">${price}</span>${BUY}</li>`;

describe("amounts as shops write them", () => {
  test.each([
    ["1.226,00 €", "1226.00", "EUR"],
    ["1\u00a0649,00\u00a0€", "1649.00", "EUR"],
    ["CHF 1’299.–", "1299", "CHF"],
    ["₹1,23,456", "123456", "INR"],
    ["1 299,-", "1299", null],
    ["68<sup>50</sup> €", "68.50", "EUR"],
    ["$3.45<sup>9</sup>", "3.459", "USD"],
    ["$3.45<sup>9/10</sup>", "3.459", "USD"],
    ["$3.45⁹", "3.459", "USD"],
    ["1,75<sup>9</sup> €", "1.759", "EUR"],
    ["$3.45<sup>1</sup>", "3.45", "USD"],
    ["35€<sup>99</sup>", "35.99", "EUR"],
    ["<span>$</span><span>1,299</span><span>.</span><span>95</span>", "1299.95", "USD"],
    ["$<b>1</b>,<b>299</b>", "1299", "USD"],
    ["Rs.500", "500", "INR"],
    ["12.750 KWD", "12.750", "KWD"],
    ["19&#46;99&nbsp;&euro;", "19.99", "EUR"],
    ["12,800円", "12800", "JPY"],
    ["١٬٢٩٩٫٠٠ ر.س", "1299.00", "SAR"],
    ["￥１２，８００", "12800", "JPY"],
    ["\u200f89.90\u00a0\u200f₪", "89.90", "ILS"],
    ["$\u200b89.90", "89.90", "USD"],
    ["89¢", "0.89", "USD"],
    ["5p", "0.05", "GBP"],
    ["12，800円", "12800", "JPY"],
    ["¥99，100件", "99", "JPY"],
    ["12٫50 ر.س", "12.50", "SAR"],
  ])("%s is %s %s", (written, amount, currency) => {
    expect(read(plainShop(written))).toMatchObject({ amount, currency, doubt: null });
  });

  test("any amount, written as any of these countries does, is read back among decoys", () => {
    const places = fc.constantFrom(
      ...["en-US USD", "en-GB GBP", "de-DE EUR", "fr-FR EUR", "de-CH CHF", "en-IN INR", "pt-BR BRL", "pl-PL PLN"],
      ...["sv-SE SEK", "cs-CZ CZK", "tr-TR TRY", "nl-NL EUR", "en-AU AUD", "ru-RU RUB", "da-DK DKK"],
    );
    const layouts = fc.constantFrom(
      (now: string) => `<div class="price">${now}</div>`,
      (now: string, was: string) => `<div><s>${was}</s> <b>${now}</b></div>`,
      (now: string, was: string) => `<p>Was ${was}, now ${now}</p>`,
      (now: string, was: string) => `<span class="salePrice">${now}</span><span class="oldPrice">${was}</span>`,
      (now: string, was: string) => `<table><tr><td>RRP:<td>${was}<tr><td>Our price:<td>${now}</table>`,
    );
    const cents = fc.integer({ min: 1, max: 999_999_999 });
    fc.assert(
      fc.property(places, layouts, cents, cents, (place, layout, price, other) => {
        const [lang, currency] = place.split(" ");
        const write = (value: number) =>
          new Intl.NumberFormat(lang, { style: "currency", currency }).format(value / 100);
        const body = `${layout(write(price), write(price * 2))}${BUY}<ul>${card("a", write(other))}${card("b", write(other + 1))}</ul>`;
        expect(read(productPage(body, { lang }))).toMatchObject({ amount: (price / 100).toFixed(2), currency });
        expect(readPriceText(write(price))?.amount).toBe((price / 100).toFixed(2));
      }),
      { seed: 7, numRuns: 250 },
    );
  });

  test.each([
    ["https://shop.example.ca/p", "en", "CAD"],
    ["https://shop.example.org/en-au/p", "en", "AUD"],
    ["https://shop.example.org/p", "es-MX", "MXN"],
  ])("a dollar at %s in %s is %s", (url, lang, currency) => {
    expect(read(productPage(`<p class="price">$15</p>`, { lang }), url).currency).toBe(currency);
  });
});

describe("markup", () => {
  test("full-width digits are read in markup and in a target too", () => {
    expect(read(marked(product(offer("１２，８００")))).amount).toBe("12800");
    expect(soleFigure("１２，８００円")).toMatchObject({ amount: "12800", sign: "円" });
  });

  test("a dot in markup is the decimal point", () => {
    expect(Number(read(marked(product(offer("140.000")))).amount)).toBe(140);
  });

  test("a GTIN of zeros stands for none", () => {
    const gtinOf = (gtin13: string) => read(marked(product(offer(15), { gtin13 }))).gtin;
    expect(["4006381333931", "0000000000000"].map(gtinOf)).toEqual(["4006381333931", null]);
  });

  test.each([
    ["@graph", jsonLd({ "@graph": [{ "@type": "WebSite" }, product(offer(15))] })],
    ["ProductGroup", jsonLd({ "@type": "ProductGroup", name: PRODUCT, hasVariant: [product(offer("15"))] })],
    ["AggregateOffer", jsonLd(product({ "@type": "AggregateOffer", lowPrice: 15, highPrice: 30 }))],
    ["a list for a price", jsonLd(product(offer(["15"])))],
    ["an empty price", jsonLd(product(offer("", { priceSpecification: { price: "15" } })))],
    ["a trailing semicolon", jsonLd(product(offer(15))).replace("</", ";</")],
    ["a used offer first", jsonLd(product([offer(9, { itemCondition: "UsedCondition" }), offer(15)]))],
    ["another product first", jsonLd([product(offer(4), { name: "Stylus" }), product(offer(15))])],
  ])("JSON-LD with %s", (_, head) => {
    expect(read(productPage("", { head }))).toMatchObject({ amount: "15", found: "json-ld" });
  });

  test("state that a page hands to its scripts serves when nothing else does", () => {
    const state = {
      props: { also: [{ name: "Stylus", price: 4 }], item: { name: PRODUCT, price: { value: 15.5, currency: "GBP" } } },
    };
    const html = productPage(`<script>window.STATE = ${JSON.stringify(state)};</script>`);
    expect(read(html)).toMatchObject({ amount: "15.5", currency: "GBP", found: "embedded" });
  });

  test("of fifteen variants, the one that the URL names is read", () => {
    const ids = Array.from({ length: 15 }, (_, n) => n);
    const shown = `<p class="price">$100.00</p>${BUY}`;
    const offers = ids.map((n) =>
      offer(`${100 + n}.00`, { url: `/p?variant=90${n}`, availability: n === 7 ? "OutOfStock" : "InStock" }),
    );
    const variants = ids.map((n) => ({
      id: Number(`90${n}`),
      price: 10_000 + n * 100,
      compare_at_price: null,
      available: n !== 7,
    }));
    const state = `<script type="application/json">${JSON.stringify({ title: PRODUCT, variants })}</script>`;
    for (const html of [marked(product(offers), shown), productPage(shown + state)]) {
      expect(read(html, "https://shop.example.org/p?variant=907")).toMatchObject({
        amount: "107.00",
        availability: "OutOfStock",
      });
      expect(read(html, "https://shop.example.org/p?variant=9012").amount).toBe("112.00");
      expect(read(html).amount).toBe("100.00");
    }
  });
});

describe("the price that a buyer pays", () => {
  test.each([
    ["was and now", productPage(`<p>Was $20, now $15</p>${BUY}`)],
    ["markup that omits the sale", marked(product(offer("20.00")), `<p><del>$20.00</del> <ins>$15</ins></p>${BUY}`)],
    ["markup that omits a sale told in words", marked(product(offer("20.00")), `<p>Was $20, now $15</p>${BUY}`)],
    [
      "markup that omits a sale of the named variant",
      marked(product([offer(30, { sku: "a" }), offer(20, { sku: "p" })]), `<p><del>$20</del> $15</p>${BUY}`),
    ],
    [
      "a carousel before it",
      productPage(`<ul>${card("a", "$5")}${card("b", "$7")}</ul><p class="price">$15</p>${BUY}`),
    ],
    ["a used offer", productPage(`<p class="price">Used from $9</p><p class="price">$15</p>${BUY}`)],
    [
      "an instalment",
      productPage(`<p class="price">$1.25/mo</p><p>4 payments of $3.75</p><p class="price">$15</p>${BUY}`),
    ],
    ["delivery", productPage(`<p class="price">Delivery: $4.99</p><p class="price">$15</p><p>+ $2 shipping</p>${BUY}`)],
    ["free delivery above it", productPage(`<p>Free shipping</p><p>$15</p>${BUY}`)],
    ["a count before it", productPage(`<p>Pack of 2 $ 15</p>${BUY}`)],
    ["a saving", productPage(`<p class="price">You save $5</p><p class="price">$15</p>${BUY}`)],
    [
      "a price without tax",
      productPage(`<p class="price">$12.50 excl. VAT</p><p class="price">$15 incl. VAT</p>${BUY}`),
    ],
    ["a long menu before it", plainShop("$15").replace("<main>", `<nav>${card("x", "$3").repeat(2000)}</nav><main>`)],
  ])("%s", (_, html) => {
    expect(read(html).amount).toBe("15");
  });

  test("two named sections of a page are not cards of other products", () => {
    const section = (id: string, body: string) =>
      `<div class="box" id="${id}">${body} <a href="/terms">Terms</a></div>`;
    const sections = section("buy", `<p>$15</p>${BUY}`) + section("post", "<p>Delivery: $4.99</p>");
    expect(read(productPage(sections))).toMatchObject({ amount: "15", doubt: null });
  });

  test("a page sells even if its button is far below a sure price", async () => {
    const filler = "<p>It fits in a pocket.</p>".repeat(2000);
    const page = productPage(`<p class="price current-price">Now $15.00</p>${filler}${BUY}`, {
      head: '<script>var product = { "price": 15 }</script>',
    });
    const inspect = (html: string) =>
      inspectShop.run({
        page: { url: "", type: "text/html", body: Buffer.from(html) },
        wanted: { product: PRODUCT },
        url: "",
        trust: "new",
      });
    expect(await inspect(page)).toMatchObject({ kind: "read", reading: { amount: "15.00" } });
    expect(await inspect(page.replace(BUY, ""))).toMatchObject({ reason: "it offers nothing for sale" });
  });

  test("where it is unsure it gives no price, and says why", () => {
    const list = productPage(`<ul>${card("a", "$5")}${card("b", "$7")}${card("c", "$9")}</ul>`, { name: "Handhelds" });
    expect(read(list)).toMatchObject({
      amount: null,
      currency: null,
      doubt: "the page lists several products",
    });
    expect(read(productPage("<p>Call us</p>")).amount).toBeNull();
  });

  test("a user's selector overrides, and never falls back on a guess", async () => {
    const page = {
      url: "",
      type: "",
      body: Buffer.from(plainShop("15 €", PRODUCT, "<p id=trade>Trade 12<sup>50</sup></p>")),
    };
    expect(await readOffer(page, "#trade")).toMatchObject({ amount: "12.50", currency: "EUR" });
    expect(await readOffer(page, "#gone")).toMatchObject({ amount: null, doubt: "the selector #gone matches nothing" });
  });
});

describe("stock", () => {
  test.each([
    "Sold out",
    "Ausverkauft",
    "Rupture de stock",
    "Agotado",
    "Uitverkocht",
    "Нет в наличии",
    "現在売り切れです",
  ])("%s is out of stock", (words) => {
    expect(read(plainShop("15 €", PRODUCT, `<button disabled>${words}</button>`)).availability).toBe("OutOfStock");
  });

  test("one size or another product that is sold out does not count", () => {
    const others = `<select><option>S - sold out</select>${BUY}<ul class="related"><li>Stylus <b>Sold out</b></ul>`;
    expect(read(plainShop("$15", PRODUCT, others)).availability).toBe("InStock");
  });

  test.each([0, 3000])("a notice after a long list of quantities is seen, with %s reviews below", (reviews) => {
    const quantities = Array.from({ length: 130 }, (_, at) => `<option>${at + 1}</option>`).join("");
    const body = `<p class="price">$15</p><select>${quantities}</select><p>Out of stock</p>${"<p>It fits in a pocket.</p>".repeat(reviews)}`;
    expect(read(marked(product(offer(15, { availability: "InStock" })), body)).availability).toBe("OutOfStock");
  });

  test("a notice with no button to buy overrules stale markup", () => {
    const html = marked(product(offer(15, { availability: "InStock" })), "<p>$15</p><p>Out of stock</p>");
    expect(read(html).availability).toBe("OutOfStock");
  });
});

test("a stray < in a long description does not cost the price", () => {
  expect(read(plainShop("$15", PRODUCT, `${BUY}<p>If a<b ${"and so on ".repeat(500)}</p>`)).amount).toBe("15");
});

test("a page is read up to the limit on nesting, and refused past it", () => {
  expect(read(productPage(`${BUY}${"<div>".repeat(4090)}<p class="price">$15`)).amount).toBe("15");
  expect(() => read("<div>".repeat(100_000))).toThrow("nested more than");
});
