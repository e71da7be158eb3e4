import { expect, test } from "vitest";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";

test("a crawl indexes the pages that are on topic, and a search finds them", async () => {
  const site = await serveSite({
    "/": html("Shipping news", "All about shipping and freight.", ["/vlcc", "/soup"]),
    "/vlcc": html("Big ships", "A VLCC carries two million barrels of crude oil.", ["/"]),
    "/soup": html("Pea soup", "Fry the onions in oil."),
  });
  const { api } = startVortal();
  const topic = { name: "ships", defining: ["VLCC"], positive: ["shipping", "freight"], seeds: [site.url] };

  expect(await crawlToEnd(api, topic)).toMatchObject({
    fetched: 3,
    indexed: 2,
    skipped: { "off-topic": { count: 1 } },
  });
  expect(await searchFor(api, "ships", "oil")).toMatchObject({
    total: 1,
    hits: [{ url: `${site.url}/vlcc`, title: "Big ships" }],
  });
});
