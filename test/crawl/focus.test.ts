import { expect, test } from "vitest";
import { serveProvider } from "../support/providers.ts";
import { html, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";

const ships = { name: "ships", defining: ["VLCC"], positive: ["shipping", "freight"], negative: ["FedEx"] };
const SHIPPING = "Shipping lines raised freight rates, and shipping shares rose.";
const DULL = ["soup", "violins", "chess", "roses", "comets", "poems", "glue"];

test("a crawl indexes the pages that are on topic, and a search finds them", async () => {
  const site = await serveSite({
    "/": html("Shipping news", SHIPPING, ["/vlcc", "/soup", "/parcels"]),
    "/vlcc": html("Big ships", "A VLCC carries two million barrels of crude oil.", ["/"]),
    "/soup": html("Pea soup", "Fry the onions in oil."),
    "/parcels": html("FedEx parcels", "FedEx shipping for a bottle of oil. FedEx is quick, and FedEx is near."),
  });
  const { api } = startVortal();

  const status = await crawlToEnd(api, { ...ships, seeds: [site.url] });

  expect(status).toMatchObject({ fetched: 4, indexed: 2, ended: "exhausted", skipped: { "off-topic": { count: 2 } } });
  expect(await searchFor(api, "ships", "oil")).toMatchObject({
    total: 1,
    hits: [{ url: `${site.url}/vlcc`, title: "Big ships" }],
  });
});

test("a branch ends after its overshoot of off-topic pages, and a longer overshoot crosses the gap", async () => {
  const gap = Object.fromEntries(DULL.map((word, i) => [`/${i}`, html(word, `A page about ${word}.`, [`/${i + 1}`])]));
  const site = await serveSite({
    "/": html("Shipping", SHIPPING, ["/0"]),
    ...gap,
    "/7": html("VLCC", "A VLCC at last."),
  });
  const { api } = startVortal();

  const short = await crawlToEnd(api, { ...ships, seeds: [site.url], crawl: { overshoot: 1 } });
  const long = await crawlToEnd(api, { ...ships, name: "patient", seeds: [site.url], crawl: { overshoot: 7 } });

  expect(short).toMatchObject({ indexed: 1, ended: "exhausted" });
  expect(short.fetched).toBeLessThan(6);
  expect(long).toMatchObject({ fetched: 9, indexed: 2 });
});

test("breadth-first order finishes one seed's branch, level by level, before the next seed", async () => {
  const page = (name: string, ...links: string[]) => html(name, `${SHIPPING} ${name}`, links);
  const site = await serveSite({
    "/a": page("alpha", "/a1", "/a2"),
    "/a1": page("one", "/a11"),
    "/a2": page("two"),
    "/a11": page("eleven"),
    "/b": page("beta"),
  });
  const { api } = startVortal({ delayMs: 1 });

  await crawlToEnd(api, { ...ships, seeds: [`${site.url}/a`, `${site.url}/b`], crawl: { order: "breadth-first" } });

  expect(site.paths()).toEqual(["/a", "/a1", "/a2", "/a11", "/b"]);
});

test("the budget ends a run exactly, and the next run goes on without fetching anything twice", async () => {
  const links = Array.from({ length: 30 }, (_, i) => `/${i}`);
  const site = await serveSite({
    "/": html("Home", "Start", links),
    ...Object.fromEntries(links.map((path) => [path, html(path, `Page ${path}`)])),
  });
  const { api } = startVortal();
  const topic = { name: "site", seeds: [site.url] };

  expect(await crawlToEnd(api, topic, 10)).toMatchObject({ fetched: 10, waiting: 21, ended: "budget" });
  expect(await crawlToEnd(api, topic)).toMatchObject({ fetched: 21, waiting: 0, ended: "exhausted" });
  expect(await crawlToEnd(api, topic)).toMatchObject({ fetched: 0, ended: "exhausted" });
  expect(site.paths().sort()).toEqual(["/", ...links].sort());
});

test("a paused crawl stops fetching, and resumes with its counts", async () => {
  const site = await serveSite({
    "*": (request, response) =>
      response.end(html("Page", `Number ${request.url}`, [`/${Number(request.url!.slice(1)) + 1}`])),
  });
  const { api } = startVortal({ delayMs: 10 });
  const topic = { name: "chain", seeds: [`${site.url}/0`], crawl: { maxPages: 60 } };
  const params = { topic: "chain" };
  await api.call("POST /api/topics", { body: topic });
  await api.call("POST /api/topics/{topic}/crawl", { params });
  await expect.poll(() => site.paths().length, { interval: 5, timeout: 20_000 }).toBeGreaterThan(2);

  await api.call("POST /api/topics/{topic}/crawl", { params, body: { action: "pause" } });
  await expect
    .poll(() => api.call("GET /api/topics/{topic}/crawl", { params }), { timeout: 20_000 })
    .toMatchObject({ status: "paused", busy: false });

  expect(site.paths().length).toBeLessThan(60);
  expect(await crawlToEnd(api, topic)).toMatchObject({ fetched: 60 });
  expect(site.paths()).toHaveLength(60);
});

test("the crawl says why a URL was skipped, and a draft topic can be tried on one", async () => {
  const site = await serveSite({ "/": html("Shipping", SHIPPING, ["/soup"]), "/soup": html("Soup", "Peas.") });
  const { api } = startVortal();
  await crawlToEnd(api, { ...ships, seeds: [site.url] });
  const why = async (path: string) =>
    (
      await collect(
        api.results(
          await api.call("POST /api/topics/{topic}/why", {
            params: { topic: "ships" },
            body: { url: site.url + path },
          }),
        ),
      )
    )[0];
  const trial = await api.call("POST /api/topic-trials", {
    body: { definition: { name: "draft", defining: ["peas"] }, url: `${site.url}/soup` },
  });

  expect(await why("/soup")).toMatchObject({ outcome: "off-topic" });
  expect(await why("/never")).toMatchObject({ outcome: "not-found" });
  expect(await collect(api.results(trial))).toMatchObject([{ onTopic: true, defined: true }]);
});

test("a topic with no seeds gets them from the search provider", async () => {
  const site = await serveSite({ "/": html("Shipping", SHIPPING, ["/vlcc"]), "/vlcc": html("VLCC", "A VLCC.") });
  await serveProvider("searxng", () => [{ url: `${site.url}/` }]);
  expect(await crawlToEnd(startVortal().api, ships)).toMatchObject({ indexed: 2, ended: "exhausted" });
});

test("when the provider finds nothing, the crawl says so", async () => {
  await serveProvider("searxng", () => []);
  expect((await crawlToEnd(startVortal().api, ships)).trouble).toContain("found no page");
});
