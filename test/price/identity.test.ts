import { expect, test } from "vitest";
import { matchOffer } from "../../shared/price/shops/identity.ts";

function objection(product: string, name: string, gtins: { wanted?: string; page?: string } = {}) {
  const { verdict, reason } = matchOffer({ product, gtin: gtins.wanted }, { name, gtin: gtins.page, used: false });
  return verdict === "same" ? undefined : reason;
}

test.each([
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC with cradle and stylus"],
  ["HP iPAQ Pocket PC", "iPAQ PocketPC, 64 MB"],
  ["HP Pocket PC", "HP iPAQ h1940 Pocket PC"],
  ["Apple iPhone 15 128GB", "iPhone 15 (128 GB) - Black"],
  ["Sony WH-1000XM5 headphones", "Sony WH1000XM5 Kopfhörer, 30 h battery life"],
  ["Acme Buds", "Acme Buds - wireless earphones for running, charging case"],
  ["Leather case for Kindle", "Leather Case for Kindle, brown"],
  ["Google Pixel 8", "Google Pixel 8 5G 128GB Obsidian, unlocked"],
  ["Google Pixel 8", "Pixel 8 - Android Smartphone with Advanced Camera, 24-Hour Battery"],
  ["RTX 4070", "MSI GeForce RTX4070 Ventus 2X 12G OC Graphics Card for Gaming"],
  ["RTX 4070 Ti", "ASUS TUF GeForce RTX 4070Ti 12GB"],
  ["Anker PowerCore 10000", "Anker Portable Charger, PowerCore 10,000mAh Power Bank for iPhone"],
  ["Anker PowerCore 10000", "Anker PowerCore 10000 Portable Charger"],
  ["Anker Portable Charger", "Anker Portable Charger, Power Bank, 20,000mAh Battery Pack with Cable"],
  ["Anker 313 Power Bank", "Anker Portable Charger, 313 Power Bank"],
  ["Sony WH-1000XM5", "Wireless Noise Cancelling Headphones - Sony WH-1000XM5"],
  ["iPhone 15", "Apple - iPhone 15 128GB"],
  ["Gaggia Classic", "Gaggia Classic Manual Espresso Machine"],
  ["Hendrick's Gin 700ml", "Hendricks Gin 0.7l"],
  ["Hendrick's Gin 0,7 l", "Hendrick’s Gin, 70 cl, 41.4%"],
  ["Samsung T7 1TB", "Samsung T7 Portable SSD 1000 GB"],
  ["MacBook Air 13", "Apple MacBook Air 13.6-inch Laptop"],
  ["Apple Watch Series 9", "Apple Watch Series 9 GPS 41mm Aluminium Case with Sport Band"],
  ["AirPods Pro 2", "Apple AirPods Pro (2nd Generation) with MagSafe Charging Case"],
  ["Nintendo Switch OLED", "Nintendo Switch – OLED Model w/ White Joy-Con"],
  ["LG C3 55 inch", 'LG C3 OLED evo 55" 4K Smart TV'],
  ["PlayStation 5", "Sony PlayStation 5 Console with DualSense Controller"],
  ["Coca-Cola", "Coca-Cola Soft Drink 330ml"],
  ["Dune", "Dune by Frank Herbert, Paperback"],
  ["Catan", "Catan Board Game"],
  ["Victorinox Huntsman", "Victorinox Huntsman Swiss Army Knife"],
  ["Garmin Venu", "Garmin Venu Smartwatch Black"],
  ["象印 炊飯器 NW-JX10", "象印 圧力IH炊飯器 NW-JX10 ブラック"],
])("%s is sold as %s", (product, name) => {
  expect(objection(product, name)).toBeUndefined();
});

test.each([
  ["Apple iPhone 15 128GB", "Apple iPhone 15 256GB", "another size (256gb)"],
  ["Apple iPhone 15 128GB", "Apple iPhone 15 1TB", "another size (1tb)"],
  ["Apple iPhone 15", "Apple iPhone 16", "another model (iphone 16)"],
  ["Apple iPhone 15", "Apple iPhone 15 Pro", "another model (15 pro)"],
  ["Apple iPhone 15 Pro", "Apple iPhone 15", 'lacks "pro"'],
  ["Galaxy S24", "Galaxy S24+", "another model (s24 plus)"],
  ["Sony WH-1000XM5", "Sony WH-1000XM4", "another model (sony wh-1000xm4)"],
  ["HP iPAQ h1940", "HP iPAQ h2210", "another model (ipaq h2210)"],
  ["HP Pocket PC", "Dell Axim Pocket PC", 'lacks "hp"'],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC - Leather Case", "an accessory (case)"],
  ["HP iPAQ Pocket PC", "Schutzfolie für HP iPAQ Pocket PC", "an accessory (schutzfolie)"],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC (Refurbished)", "used or refurbished"],
  ["HP 58 cartridge", "Remanufactured HP 58 Cartridge", "used or refurbished"],
  ["HP iPAQ Pocket PC", "HP iPAQ Pocket PC vs Palm", "a review"],
  ["Nintendo Switch", "Mario Kart 8 Deluxe - Nintendo Switch", "perhaps another product (mario kart"],
  ["RTX 4070", "ASUS ROG Strix G16 Gaming Laptop, Core i9, RTX 4070", "perhaps another product"],
  ["Nike Pegasus 41", "Nike Pegasus 40 Running Shoes Size 41", "another model (pegasus 40)"],
  ["Google Pixel 8", "Google Pixel 8a 128GB", "another model (8a)"],
  ["Google Pixel 8", "Google Pixel 8a, 8 GB RAM", "another model (8a)"],
  ["Google Pixel 8", "Google Pixel 7 8GB", "another model (pixel 7)"],
  ["Google Pixel 8", "Google Pixel 8 Pro", "another model (8 pro)"],
  ["Google Pixel 8a", "Google Pixel 8", "another model"],
  ["Google Pixel 8", "Spigen Liquid Air for Google Pixel 8", "an accessory"],
  ["Google Pixel 8", "Google Pixel 8 Case - Hazel", "an accessory (case)"],
  ["Google Pixel 8", "Google Pixel 8 Charger", "perhaps an accessory"],
  ["Sony WH-1000XM5", "Sony WF-1000XM5 Wireless Earbuds", "another model"],
  ["Sony WH-1000XM5", "Sony WF 1000XM5", 'lacks "wh-1000xm5"'],
  ["Sony WH-1000XM5", "Sony WH-1000XM5 Replacement Ear Pads", "an accessory"],
  ["RTX 4070", "GeForce RTX 4070 SUPER 12GB", "another model (4070 super)"],
  ["RTX 4070", "Gigabyte RTX4070 Ti Gaming OC", "another model"],
  ["RTX 4070", "Gigabyte RTX4070Ti Gaming OC", "another model"],
  ["RTX 4070 Ti", "GeForce RTX 4070 Ti Super", "another model (ti super)"],
  ["RTX 4070 Super", "GeForce RTX 4070 Ti", "another model"],
  ["RTX 4070", "GeForce RTX4060 8GB", "another model"],
  ["Core i5-13600K", "Intel Core i5-13600KF Desktop Processor", 'lacks "i5-13600k"'],
  ["Anker Portable Charger", "Portable Charger 20000mAh Power Bank", 'lacks "anker"'],
  ["Anker Portable Charger", "Anker Portable Charger Travel Case", "an accessory (case)"],
  ["Xbox Series X", "Xbox Series S 512GB", "another model"],
  ["Hendrick's Gin 700ml", "Hendrick's Gin 1l", "another size (1l)"],
  ["Hendrick's Gin 700ml", "Hendrick's Gin 6 x 0.7l", "perhaps more than"],
  ["Bose QuietComfort Ultra Earbuds", "Bose QuietComfort Ultra Headphones", 'lacks "earbuds"'],
])("%s is not %s", (product, name, reason) => {
  expect(objection(product, name)).toContain(reason);
});

test.each([
  ["PlayStation 5", "PlayStation 5 DualSense controller"],
  ["PlayStation 5", "Sony - PlayStation 5 - DualSense Wireless Controller - White"],
  ["PlayStation 5", "DualSense Controller PlayStation 5"],
  ["PlayStation 5", "playstation 5 wireless controller"],
  ["PlayStation 5", "PlayStation 5 DualSense Charging Station"],
  ["PS5", "PS5 DualSense Controller"],
  ["Coca-Cola", "Coca-Cola Zero"],
  ["Coca-Cola 330ml", "Coca-Cola Zero Sugar Soft Drink 330ml"],
  ["Coca-Cola", "Coca-Cola Cherry"],
  ["Coca-Cola", "Diet Coca-Cola"],
  ["Lavazza Espresso", "Decaf Lavazza Espresso Ground Coffee"],
  ["Monopoly", "Monopoly Junior Board Game"],
  ["Hoka Clifton 9", "Hoka Clifton 9 Kids Running Shoes"],
  ["Dune", "Dune Messiah"],
  ["Dune", "Dune Messiah (Dune Chronicles, Book 2)"],
  ["Dune", "Dune: Part Two"],
  ["Dune", "Children of Dune"],
  ["Catan", "Catan Seafarers Board Game"],
  ["Kindle Paperwhite", "Kindle Paperwhite Signature Edition"],
])("a watch on %s asks about %s", (product, name) => {
  expect(matchOffer({ product }, { name, gtin: null, used: false })).toMatchObject({
    verdict: "doubtful",
    differs: true,
  });
});

test("a GTIN settles it either way, in any of its lengths", () => {
  expect(objection("Acme kettle", "Wasserkocher", { wanted: "012345678905", page: "0012345678905" })).toBeUndefined();
  expect(objection("Acme kettle", "Acme kettle", { wanted: "012345678905", page: "4006381333931" })).toContain("GTIN");
});
