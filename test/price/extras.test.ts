import { expect, test } from "vitest";
import { BUY, productPage, read } from "./shops.ts";

const PRICE = `<div><p>$59.99</p>${BUY}</div>`;
const priced = (title: string, price: string) => `<div><h3>${title}</h3><p class="price">${price}</p>${BUY}</div>`;
const RATES = '<ul><li class="price">55,20 €</li><li class="price">£47.10</li><li class="price">¥8,900</li></ul>';

test.each([
  ["a bundle", priced("Starter bundle", "$84.98")],
  ["what is bought together", priced("Frequently bought together", "$84.98")],
  ["an add-on", priced("Add-on: soundtrack", "$4.99")],
  ["a list of add-ons", '<h2>Add-ons</h2><ul><li>Stylus <b class="price">$4.99</b></li></ul>'],
  ["a box to tick", '<label><input type="checkbox"> Engraving <span class="price">$4.99</span></label>'],
  ["what the page's own names call an add-on", '<div class="product-addon">Stylus <b class="price">$4.99</b></div>'],
  ["a list of conversions", RATES],
  ["one conversion", '<p class="price">approx. 55,20 €</p>'],
])("%s is not the price, above it or below it or in its place", (_, extra) => {
  expect(read(productPage(extra + PRICE))).toMatchObject({ amount: "59.99", currency: "USD" });
  expect(read(productPage(PRICE + extra))).toMatchObject({ amount: "59.99", currency: "USD" });
  if (!extra.includes("approx")) expect(read(productPage(`<p>Coming soon</p>${extra}`)).amount).toBeNull();
});

test("a price may open its own list of conversions", () => {
  expect(read(productPage(`<p>$59.99 (55,20 €, £47.10, ¥8,900)</p>${BUY}`)).amount).toBe("59.99");
});

test("a product that is a bundle has its price", () => {
  expect(read(productPage(priced("Bundle price", "$84.98"), { name: "Pocket PC Starter Bundle" })).amount).toBe(
    "84.98",
  );
});

test("a free product has no price, whatever is sold beside it, and free delivery does not make it free", () => {
  expect(read(productPage(`<p class="price">Free</p>${priced("Gold membership", "$4.99")}`)).amount).toBeNull();
  expect(read(productPage(`<p>Delivery: <b class="price">Free</b></p>${PRICE}`)).amount).toBe("59.99");
});
