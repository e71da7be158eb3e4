import { expect, test } from "vitest";
import { tick } from "../../shared/jobs/tick.ts";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { type Handler, html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, searchFor, settle, startVortal, travel } from "../support/vortal.ts";

const tagged =
  (etag: string, body: string): Handler =>
  (request, response) =>
    reply(
      request.headers["if-none-match"] === etag ? 304 : 200,
      { etag, "content-type": "text/html" },
      body,
    )(request, response);

async function crawled(settings = {}, maxPages?: number) {
  const site = await serveSite({
    "/": html("Home", "Start", ["/steady", "/news", "/doomed"]),
    "/steady": tagged('"1"', html("Steady", "granite")),
    "/news": html("News", "monday"),
    "/doomed": html("Doomed", "dodo"),
  });
  const { api, platform } = startVortal();
  await crawlToEnd(api, { name: "site", seeds: [site.url], ...settings }, maxPages);
  const after = async (ms: number) => {
    site.requests.length = 0;
    travel(platform, ms);
    await tick(platform, platform.now());
    await settle(platform);
    return site.paths().sort();
  };
  return { site, api, platform, after, hits: async (q: string) => (await searchFor(api, "site", q)).hits };
}

test("a day later, changed pages are replaced, new ones found, and unchanged ones cost a 304", async () => {
  const { site, after, hits } = await crawled();
  site.pages["/news"] = html("News", "tuesday", ["/fresh"]);
  site.pages["/fresh"] = html("Fresh", "sprout");

  expect(await after(HOUR)).toEqual([]);
  expect(await after(DAY)).toEqual(["/", "/doomed", "/fresh", "/news", "/steady"]);

  expect(site.requests.find(({ path }) => path === "/steady")?.headers["if-none-match"]).toBe('"1"');
  expect(await hits("monday")).toEqual([]);
  for (const word of ["tuesday", "sprout", "granite"]) expect(await hits(word)).toHaveLength(1);
});

test("a page that changed is checked again sooner than the rest", async () => {
  const { site, after } = await crawled();
  site.pages["/news"] = html("News", "tuesday");
  await after(DAY + HOUR);

  expect(await after(13 * HOUR)).toEqual(["/news"]);
});

test("a page that has gone is marked so and stays searchable, and one that fails for now is untouched", async () => {
  const { site, after, hits } = await crawled();
  site.pages["/doomed"] = reply(410);
  site.pages["/news"] = reply(403);

  await after(DAY + HOUR);

  expect(await hits("dodo")).toMatchObject([{ gone: true }]);
  expect((await hits("monday"))[0].gone).toBeFalsy();
});

test("with gone: purge it leaves the index", async () => {
  const { site, after, hits } = await crawled({ crawl: { gone: "purge" } });
  site.pages["/doomed"] = reply(404);
  await after(DAY + HOUR);
  expect(await hits("dodo")).toEqual([]);
});

test("refresh: never means never", async () => {
  expect(await (await crawled({ refresh: "never" })).after(30 * DAY)).toEqual([]);
});

test("a refresh leaves alone the links that the budget cut off", async () => {
  expect(await (await crawled({}, 1)).after(DAY + HOUR)).toEqual(["/"]);
});

test("daily refreshes do not make the store grow", async () => {
  const { site, platform, after, hits } = await crawled();
  const blobCounts: number[] = [];
  for (let day = 1; day <= 12; day++) {
    site.pages["/news"] = html("News", `edition${day}`);
    await after(DAY + HOUR);
    // The sweep falls due with the refresh here, finds the crawl at work, and comes back.
    await after(2 * HOUR);
    blobCounts.push(
      (await collect(platform.blobs.list("topics/"))).filter(({ key }) => key.includes("/crawl/")).length,
    );
  }
  expect(Math.max(...blobCounts.slice(8))).toBeLessThanOrEqual(Math.max(...blobCounts.slice(0, 4)) + 1);
  expect(await hits("edition12")).toHaveLength(1);
  expect(await hits("granite")).toHaveLength(1);
});
