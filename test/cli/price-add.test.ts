import { expect, test } from "vitest";
import { plainShop } from "../price/shops.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";

test("addresses become a price watch for each product, and a later one joins its product's watch", async () => {
  const site = await serveSite({
    "/a": plainShop("$699", "Google Pixel 8"),
    "/b": plainShop("$649", "Google Pixel 8, Hazel"),
    "/c": plainShop("$599", "Pixel 8 by Google"),
    "/8a": plainShop("$399", "Google Pixel 8a"),
    "/about": html("About us", "We sell phones."),
  });
  const options = ["--json", "--data", temporaryFolder(), ...ON_LOOPBACK];
  async function add(paths: string[], ...more: string[]) {
    const urls = paths.map((path) => site.url + path);
    const { status, lines } = await runCommand(["price", "add", ...urls, ...more, ...options]);
    return [status, ...lines];
  }
  expect(await add(["/about", "/a", "/8a", "/b"], "--below", "$600")).toMatchObject([
    1,
    { error: "the page shows no price" },
    { name: "google-pixel-8", product: "Google Pixel 8", offers: [{ amount: "649" }, { amount: "699" }], alerts: [] },
    { name: "google-pixel-8a", offers: [{ amount: "399" }] },
  ]);
  expect(await add(["/c", "/a"])).toMatchObject([
    0,
    { name: "google-pixel-8", offers: [{ amount: "599" }, {}, {}], alerts: [{}] },
  ]);
});
