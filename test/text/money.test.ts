import { expect, test } from "vitest";
import { targetOf } from "../../shared/price/compare/triggers.ts";
import { readPriceText, soleFigure } from "../../shared/text/money.ts";
import { readValue } from "../../shared/watch/read/value.ts";
import { BUY, jsonLd, PRODUCT, plainShop, productPage, read } from "../price/shops.ts";

test.each([
  ["$5k", 5000],
  ["5k €", 5000],
  ["£1.2m", 1_200_000],
  ["$2.5 million", 2_500_000],
  ["1,5 Mio. €", 1_500_000],
  ["₹5.5 lakh", 550_000],
  ["1.2万円", 12_000],
  ["89¢", 0.89],
  ["149.9¢", 1.499],
  ["85p", 0.85],
  ["145.9p", 1.459],
  ["$68⁵⁰", 68.5],
  ["68,⁵⁰ zł", 68.5],
  ["35€⁹⁹", 35.99],
  ["35€99", 35.99],
  ["١٬٢٩٩٫٥٠ ر.س", 1299.5],
  ["￥１２，８００", 12_800],
  ["₹१,२३,४५६", 123_456],
  ["৳১২৫০", 1250],
  ["฿๙๙๐", 990],
  ["\u200f89.90\u00a0\u200f₪", 89.9],
  ["1.226,50 €", 1226.5],
  ["1\u202f649,50\u00a0zł", 1649.5],
  ["CHF 1’299.–", 1299],
  ["1 299,-", 1299],
  ["Rs.500", 500],
  ["$3.459", 3.459],
  ["$3,459", 3459],
  ["3.459 €", 3459],
  ["Rp 150.000", 150_000],
  ["12.750 KWD", 12.75],
  ["$0.0045", 0.0045],
])("%s is %s to a watch, a shop's page, a target and markup", (written, amount) => {
  const head = jsonLd({ "@type": "Product", name: PRODUCT, offers: { price: written } });
  const amounts = [
    readValue(written).number,
    read(plainShop(written)).amount,
    soleFigure(written)?.amount,
    read(productPage(BUY, { head })).amount,
  ];
  expect(amounts.map(Number)).toEqual([amount, amount, amount, amount]);
});

test("cents and dollars are one unit to a watch", () => {
  expect(["99¢", "$1.05", "99p", "£1.05"].map((text) => readValue(text).unit)).toEqual(["$", "$", "£", "£"]);
});

test.each([
  ["12⁵⁰", "12"],
  ["$68.50¹²", "68.50"],
  ["$68³", "68"],
  ["5 km", "5"],
  ["5 Kč", "5"],
  ["1.5e3", "1500"],
  ["12, 15", null],
])("to a watch, %s is %s", (text, number) => {
  expect(readValue(text).number).toBe(number);
});

test.each(["TV 4K €499", "Cable 5m $499"])("the price in %s is 499", (text) => {
  expect(readPriceText(text)?.amount).toBe("499");
});

test.each([
  ["1.759", "1.82", "1.759"],
  ["1.759", "1820", "1759"],
  ["1,759 €", "1.82", "1.759"],
  ["$12.990", "14990", "12990"],
])("a target of %s, where a shop asks %s, is %s", (below, amount, target) => {
  expect(targetOf({ below }, [{ amount, currency: "EUR" }]).amount).toBe(target);
});
