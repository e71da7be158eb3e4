import { describe, expect, test } from "vitest";
import { BUY, jsonLd, PRODUCT, plainShop, productPage, read } from "./shops.ts";

const marked = (offers: unknown) => jsonLd({ "@type": "Product", name: PRODUCT, offers });

describe("a one-time purchase is read, not a subscription", () => {
  const terms = "<ul><li>No fees, and you can skip or cancel at any time</li></ul>".repeat(4);

  test.each([
    "<p>Acquisto periodico 17,01 €<p>Acquisto singolo 18,90 €",
    "<div><h5>Spar-Abo</h5><b class=price>17,01 €</b></div><div><h5>Einmalige Lieferung</h5><b class=price>18,90 €</b></div>",
    "<label><input type=radio> 17,01 € Abonnement</label><label><input type=radio> 18,90 € Achat unique</label>",
    "<table><tr><td>Suscríbete y ahorra<td class=price>17,01 €<tr><td>Compra única<td class=price>18,90 €</table>",
    "<p>定期おトク便<p class=price>¥17.01<p>通常の注文<p class=price>¥18.90",
    "<p>Assine e economize R$ 17,01<p>Compra única R$ 18,90",
    "<p>Subscribe and save $17.01<p>One time purchase $18.90",
    `<div><p>Subscribe &amp; Save 10%<p><s>$18.90</s> <b class="sale price">$17.01</b>${terms}</div><div><p>One-time purchase<p>$18.90</div>`,
    "<div><b class=price>$17.01</b><p>Autoship</div><div><b class=price>$18.90</b><p>Buy once</div>",
    "<div class=subscription-option><b class=price>$17.01</b></div><div><b class=price>$18.90</b></div>",
    "<div><p class=price>$18.90<p>Or subscribe and pay less:<p class='price promo'>$17.01</div>",
    "<div><p>Subscribe &amp; save: <b class=price>$17.01</b><p class=price>$18.90</div>",
    "<p class=price>$17.01</p><label>Subscribe & save <b>$17.01</b></label><label>One-time purchase <b>$18.90</b></label>",
    "<p class=price>$17.01 with subscription<p class=price>$18.90 without subscription",
    "<p><span><b class=price>17,01 €</b> Spar-Abo</span> <span><b class=price>18,90 €</b> Einmalkauf</span>",
    "<p class=price>17,01 € Abo 18,90 € Einmalkauf",
    "<p class=price>$18.90 one-time purchase $17.01 subscription",
    "<p class=price>Abo 17,01 € Einmalkauf 18,90 €",
    "<p>Clubcard price <b class='price offer'>£17.01</b><p class=price>£18.90",
    "<p>Medlemspris <b class=price>17,01 kr</b><p class=price>18,90 kr",
  ])("%s", (body) => {
    expect(read(productPage(body + BUY)).amount).toBe("18.90");
    expect(read(productPage(body + BUY, { head: marked({ price: "17.01" }) })).amount).toBe("18.90");
  });

  test.each([
    "<p class=price>$17.01 / subscription<p>One-time delivery charge: $4.99",
    "<p>Subscription: <b class=price>$17.01</b>",
    "<div><p class=price>$17.01<p>Subscribe to our newsletter</div><p>Docking station $18.90",
  ])("unless there is no other way to buy: %s", (body) => {
    expect(read(productPage(body + BUY)).amount).toBe("17.01");
  });
});

describe("of several prices in markup, the one that any buyer pays is read", () => {
  const spec = (price: number, more = {}) => ({
    "@type": "UnitPriceSpecification",
    price,
    priceCurrency: "EUR",
    ...more,
  });
  const type = (name: string) => ({ priceType: `https://schema.org/${name}` });
  const perKilo = { referenceQuantity: { value: 1, unitCode: "KGM" } };

  test.each([
    ["a regular price", { priceSpecification: [spec(20, type("RegularPrice")), spec(15, type("SalePrice"))] }],
    ["a regular price and a plain one", { priceSpecification: [spec(20, type("RegularPrice")), spec(15)] }],
    ["a regular price alone", { priceSpecification: spec(15, type("RegularPrice")) }],
    ["the offer's own price as regular", { price: 20, priceSpecification: [spec(20, type("RegularPrice")), spec(15)] }],
    ["a sale price", { price: 20, priceSpecification: spec(15, type("SalePrice")) }],
    ["a list price", { priceSpecification: [spec(20, type("ListPrice")), spec(15, type("RegularPrice"))] }],
    ["a struck price", { price: 15, priceSpecification: spec(20, type("StrikethroughPrice")) }],
    ["a price a kilo", { priceSpecification: [spec(60, perKilo), spec(15)] }],
    ["a price a litre", { priceSpecification: [spec(60, { unitText: "l" }), spec(15, { unitCode: "C62" })] }],
    [
      "a pack's own size",
      { priceSpecification: spec(15, { referenceQuantity: { unitCode: "ML", valueReference: {} } }) },
    ],
    ["a member's price", { priceSpecification: [spec(12, { validForMemberTier: { name: "Gold" } }), spec(15)] }],
    ["a price for ten", { priceSpecification: [spec(12, { eligibleQuantity: { minValue: 10 } }), spec(15)] }],
    ["a price without tax", { priceSpecification: [spec(12, { valueAddedTaxIncluded: false }), spec(15)] }],
    ["a monthly price", { priceSpecification: [spec(12, { billingDuration: "P1M" }), spec(15)] }],
    ["a member's offer", [{ "@type": "Offer", name: "Member price", price: 12 }, { price: 15 }]],
    ["a subscriber's offer", [{ "@type": "Offer", name: "Subscribe & Save", price: 12 }, { price: 15 }]],
    ["a regular offer", [{ priceSpecification: spec(20, type("RegularPrice")) }, { price: 15 }]],
    ["an offer a kilo", [{ price: 60, priceSpecification: spec(60, perKilo) }, { price: 15 }]],
  ])("with %s", (_, offers) => {
    expect(read(productPage(BUY, { head: marked(offers) })).amount).toBe("15");
  });

  test("in microdata too", () => {
    const item = (price: number, kind: string) =>
      `<span itemprop="priceSpecification" itemscope itemtype="https://schema.org/UnitPriceSpecification">
       <link itemprop="priceType" href="https://schema.org/${kind}"><meta itemprop="price" content="${price}"></span>`;
    const body = `<div itemscope itemtype="https://schema.org/Offer">${item(20, "RegularPrice")}${item(15, "SalePrice")}</div>`;
    expect(read(productPage(body)).amount).toBe("15");
  });

  test.each([
    [{ priceSpecification: spec(20, type("RegularPrice")) }, "<p class=price>15 €"],
    [{ priceSpecification: spec(20, type("RegularPrice")) }, "<p class=price>20 €<p class=sale-price>15 €"],
    [{ priceSpecification: spec(60, perKilo) }, "<p>15 €<p class=price>60 €/kg"],
    [{ price: 60 }, "<p class=price>15 €<p class=price>(60 € / 1 kg)"],
  ])("where markup gives only %j, the page's %s is", (offers, body) => {
    expect(read(productPage(body + BUY, { head: marked(offers) })).amount).toBe("15");
  });
});

describe("what cannot be had yet", () => {
  const stockBy = (stock: string) =>
    ["", marked({ price: 15, availability: "InStock" })].map(
      (head) => read(productPage(`<p class="price">$15</p>${stock}`, { head })).availability,
    );

  test.each([
    "<button>Pre-order</button>",
    "<button name=add class=add-to-cart><span>Preorder now</span><span class=hidden>Sold out</span></button><button>Buy it now</button>",
    "<input type=submit value='PRE ORDER'>",
    "<a class=btn href=/cart>Jetzt vorbestellen</a>",
    "<button>Précommander</button>",
    "<button>Preordina ora</button>",
    "<button>Comprar en preventa</button>",
    "<button>Оформить предзаказ</button>",
    "<button>予約注文する</button>",
    `<p>Available for pre-order</p>${BUY}`,
    `<p>Pre-order: ships on 3 March</p>${BUY}`,
    `<p>This item will be released on March 3.<br>Pre-order now.</p>${BUY}`,
  ])("%s is a pre-order", (stock) => {
    expect(stockBy(stock)).toEqual(["PreOrder", "PreOrder"]);
  });

  test("one that will be ordered from its maker is on back order", () => {
    expect(stockBy(`<p>Available on backorder</p>${BUY}`)).toEqual(["BackOrder", "BackOrder"]);
  });

  test.each([
    `<div class=cart>${BUY}<button class=ng-hide>Pre-order</button></div>`,
    `${BUY}<a href="/help">Pre-orders</a>`,
    `${BUY}<p>Pre-order bonus included</p>`,
    `${BUY}<section><h2>You may also like</h2><a href="/2">Sequel</a> $60 <button>Pre-order</button></section>`,
  ])("%s is in stock", (stock) => {
    expect(stockBy(stock)).toEqual(["InStock", "InStock"]);
  });

  test("pre-orders can sell out", () => {
    expect(read(plainShop("$15", PRODUCT, "<button disabled>Pre-order sold out</button>")).availability).toBe(
      "OutOfStock",
    );
  });
});
