import { describe, expect, test } from "vitest";
import { BUY, jsonLd, PRODUCT, plainShop, productPage, read } from "./shops.ts";

const amountIn = (body: string) => read(productPage(body + BUY)).amount;

describe("of several amounts", () => {
  test.each([
    ["<p>349,00 zł<p>Najniższa cena z 30 dni: <b class=price>329,00 zł</b>", "349.00"],
    ["<p>89,95 €<p>Letzter niedrigster Preis: 79,95 €", "89.95"],
    ["<p>€89.95<p>Lowest price in the last 30 days: €79.95", "89.95"],
    ["<p>4,99 €<p class=base-price>Grundpreis: 19,96 €", "4.99"],
    ["<p>£90.00<p>Pay in 3, <b class=amount>£30.00</b> today", "90.00"],
    ["<p>Any 3 for £10<p>£4.00", "4.00"],
    ["<p class=price>$100.00<p class=promo-price>$80.00 with code SAVE20", "100.00"],
    ["<p class=price>From $20.00 to $45.00", "20.00"],
    ["<p><span>599,90 TL</span> <span>399,90 TL</span>", "399.90"],
    ["<p class=price><span>$30.00</span> <span>$15.00 / piece</span>", "30.00"],
    ["<dl><dt>市场价<dd>¥599.00<dt>促销价<dd>¥399.00<dt>运费<dd>¥10.00</dl>", "399.00"],
    ["<p>As low as <b class=price>$99.00</b><p class=old-price>Regular Price $120.00", "99.00"],
  ])("%s gives %s", (body, amount) => {
    expect(amountIn(body)).toBe(amount);
  });

  test("their order alone does not overrule markup", () => {
    const head = jsonLd({ "@type": "Product", name: PRODUCT, offers: { price: 120 } });
    expect(read(productPage(`<p><b>120 €</b> <i>100 €</i> veroton</p>${BUY}`, { head })).amount).toBe("120");
  });

  test.each([
    "<p class=price>£100.00 + VAT<p class=price>£120.00 inc. VAT",
    "<p class=price>£100.00 ex VAT £120.00 inc VAT",
    "<p class=price>Ex VAT £100.00 Inc VAT £120.00",
    "<p class=price>120.00円(税込)<p class=price>100.00円(税抜)",
    "<p class=price-old>£120.00<p class=price>Ex Tax: £100.00",
  ])("the one with tax is read: %s", (body) => {
    expect(amountIn(body)).toBe("120.00");
  });

  test.each([
    "<p class=price>£100.00 ex VAT",
    "<p class=price><del>£120.00</del> £100.00 + VAT",
    "<p class=price>£100.00 + VAT<p>Docking station £240.00",
  ])("one without tax serves when the shop gives no other: %s", (body) => {
    expect(amountIn(body)).toBe("100.00");
  });
});

test.each(["Fri frakt", "Kostenloser Versand", "送料無料", "30-day returns"])(
  "%s is no label of the price below",
  (line) => {
    expect(amountIn(`<p>${line}<p>89 €`)).toBe("89");
  },
);

test.each([
  "Free shipping from $50",
  "Fri frakt över 499 kr",
  "Add gift wrap for $5.00",
  "Returns cost $6.95.",
  "Sign up and get $10",
  "60p video",
])("a page that leaves its price to a script does not cost what this says: %s", (line) => {
  expect(amountIn(`<div class="price"></div><p>${line}</p>`)).toBeNull();
});

test("JSON-LD is found when a template has escaped its type", () => {
  const head = jsonLd({ "@type": "Product", name: PRODUCT, offers: { price: "89.00" } }).replace("+", "&#x2B;");
  expect(read(productPage(BUY, { head }))).toMatchObject({ amount: "89.00", found: "json-ld" });
});

describe("stock", () => {
  const stockBy = (notice: string) => read(plainShop("15 €", PRODUCT, `<p>${notice}</p>`)).availability;

  test.each([
    "This product is no longer in stock",
    "Not currently in stock",
    "Ce produit n'est plus en stock",
    "Finns inte i lager",
    "Nu este în stoc",
    "Не в наличии",
    "Nicht mehr auf Lager",
    "0 in stock",
    "Back in stock soon",
    "Availability: Unavailable",
    "This item has been discontinued",
    "<input type=submit disabled value='Sold out'>",
    "<button>Notify me when available</button>",
  ])("%s is out of stock", (notice) => {
    expect(stockBy(notice)).toBe("OutOfStock");
  });

  test.each(["10 in stock", "Not many in stock", "Plus qu'un en stock", "Back in stock in all sizes"])(
    "%s is in stock",
    (notice) => {
      expect(stockBy(notice)).toBe("InStock");
    },
  );

  test("a waiting list does not overrule markup", () => {
    const head = jsonLd({ "@type": "Product", name: PRODUCT, offers: { price: 15, availability: "InStock" } });
    expect(read(productPage("<p>$15<p>Notify me when available", { head })).availability).toBe("InStock");
  });
});
