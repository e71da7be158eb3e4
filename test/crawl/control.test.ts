import { expect, test } from "vitest";
import { html, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";

/** A chain of pages without end, fetched one at a time. */
async function chain() {
  const site = await serveSite({
    "*": (request, response) => {
      const n = Number(request.url!.slice(1));
      reply(200, {}, html(`Page ${n}`, "link", [`/${n + 1}`]))(request, response);
    },
  });
  const crawler = await startCrawler({ seeds: [`${site.url}/0`] }, { delayMs: 10 });
  const haltAfter = async (action: string, requests: number) => {
    await expect.poll(() => site.paths().length, { timeout: 20_000, interval: 2 }).toBeGreaterThanOrEqual(requests);
    await crawler.order(action);
    return crawler.finish();
  };
  return { site, crawler, haltAfter };
}

test("resuming a paused refresh goes on with it, not with the crawl that was stopped before", async () => {
  const { site, crawler, haltAfter } = await chain();
  await crawler.order("start");
  await haltAfter("stop", 30);
  const crawled = site.paths().sort();
  site.requests.length = 0;

  await crawler.order("refresh");
  expect(await haltAfter("pause", 1)).toMatchObject({ status: "paused" });

  expect(await crawler.crawl()).toMatchObject({ status: "done", purpose: "refresh-all" });
  expect(site.paths().sort()).toEqual(crawled);
});

test("a stopped crawl cannot be paused back to life", async () => {
  const { crawler, haltAfter } = await chain();
  await crawler.order("start");
  await haltAfter("stop", 2);
  expect(await crawler.order("pause")).toMatchObject({ status: "stopped" });
});

test("the links that a stopped refresh found are followed by the next one", async () => {
  const { site, crawler, haltAfter } = await chain();
  site.pages["/0"] = html("Page 0", "link");
  await crawler.crawl();
  Object.assign(site.pages, { "/0": html("Page 0", "link", ["/1"]), "/40": html("Last", "terminus") });

  await crawler.order("refresh");
  await haltAfter("stop", 4);
  await crawler.refresh();

  expect(await crawler.found("terminus")).toEqual(["/40"]);
});

test("a seed's password is sent to its site, to no other, and is never shown", async () => {
  const other = await serveSite({ "/": html("Other", "walrus") }, "127.0.0.2");
  const site = await serveSite({
    "*": (request, response) =>
      (request.headers.authorization === `Basic ${btoa("ann:hunter2")}`
        ? reply(200, {}, html(request.url!, "walrus", ["/inner", "/away"]))
        : reply(401))(request, response),
    "/away": reply(302, { location: other.url }),
  });
  const seed = site.url.replace("//", "//ann:hunter2@");
  const crawler = await startCrawler({ seeds: [seed], crawl: { scope: "web" } });

  const shown = [
    await crawler.crawl(),
    await crawler.refresh(),
    await crawler.search("walrus"),
    await crawler.why(seed),
  ];

  expect(await crawler.found("walrus")).toEqual(["/", "/", "/inner"]);
  expect(JSON.stringify(shown)).not.toContain("hunter2");
  expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});
