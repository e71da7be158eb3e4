import { expect, test } from "vitest";
import { contradiction, omission } from "../../shared/price/shops/identity.ts";

function objection(product: string, name: string, gtins: { wanted?: string; page?: string } = {}) {
  const [wanted, reading] = [
    { product, gtin: gtins.wanted },
    { name, gtin: gtins.page },
  ] as never[];
  return contradiction(wanted, reading) ?? omission(wanted, reading);
}

test.each([
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC with cradle and stylus"],
  ["HP iPAQ Pocket PC", "iPAQ PocketPC, 64 MB"],
  ["HP Pocket PC", "HP iPAQ h1940 Pocket PC"],
  ["Apple iPhone 15 128GB", "iPhone 15 (128 GB) - Black"],
  ["Sony WH-1000XM5 headphones", "Sony WH1000XM5 Kopfhörer, 30 h battery life"],
  ["Acme Buds", "Acme Buds - wireless earphones for running, charging case"],
  ["Leather case for Kindle", "Leather Case for Kindle, brown"],
])("%s is sold as %s", (product, name) => {
  expect(objection(product, name)).toBeUndefined();
});

test.each([
  ["Apple iPhone 15 128GB", "Apple iPhone 15 256GB", "another model (256 gb)"],
  ["Apple iPhone 15 128GB", "Apple iPhone 15 1TB", "another model (1 tb)"],
  ["Apple iPhone 15", "Apple iPhone 16", "another model (iphone 16)"],
  ["Apple iPhone 15", "Apple iPhone 15 Pro", "another model (15 pro)"],
  ["Apple iPhone 15 Pro", "Apple iPhone 15", 'lacks "pro"'],
  ["Galaxy S24", "Galaxy S24+", "another model (24 plus)"],
  ["Sony WH-1000XM5", "Sony WH-1000XM4", "another model (xm 4)"],
  ["HP iPAQ h1940", "HP iPAQ h2210", "another model (h 2210)"],
  ["HP Pocket PC", "Dell Axim Pocket PC", 'lacks "hp"'],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC - Leather Case", "an accessory (case)"],
  ["HP iPAQ Pocket PC", "Schutzfolie für HP iPAQ Pocket PC", "an accessory (schutzfolie)"],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC (Refurbished)", "used or refurbished"],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC vs Palm", "a review"],
])("%s is not %s", (product, name, reason) => {
  expect(objection(product, name)).toContain(reason);
});

test("a GTIN settles it either way, in any of its lengths", () => {
  expect(objection("Acme kettle", "Wasserkocher", { wanted: "012345678905", page: "0012345678905" })).toBeUndefined();
  expect(objection("Acme kettle", "Acme kettle", { wanted: "012345678905", page: "4006381333931" })).toContain("GTIN");
});
