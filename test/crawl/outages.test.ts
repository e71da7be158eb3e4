import { expect, test } from "vitest";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { OUTAGES, toHome } from "../support/outages.ts";
import { type Handler, html, type Pages, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";

const BEASTS = "walrus narwhal dugong manatee otter beluga orca seal porpoise dolphin".split(" ");
const pathOf = (n: number) => `/${n % 2 ? "docs" : "blog"}/${n}`;
const article = (n: number) => html(`Article ${n}`, `A marine story of the ${BEASTS[n % 10]}, number ${n}.`, ["/"]);

/** A crawled site, whose addresses `down.now` answers where it gives a handler. */
async function crawled(size: number, topic = {}, page = article) {
  const inner = Array.from({ length: size - 1 }, (_, n) => pathOf(n));
  const pages: Pages = { "/": html("Sea life", "All our marine articles.", inner) };
  for (const [n, path] of inner.entries()) pages[path] = page(n);
  const serve: Handler = (request, response) => {
    const given = pages[request.url!] ?? reply(404);
    (typeof given === "string" ? reply(200, { "content-type": "text/html" }, given) : given)(request, response);
  };
  const down = { now: (_path: string): Handler | undefined => undefined };
  const answer: Handler = (request, response) => (down.now(request.url!) ?? serve)(request, response);
  const site = await serveSite({ "*": answer, "/robots.txt": answer });
  const crawler = await startCrawler({ seeds: [site.url], crawl: { gone: "purge" }, ...topic });
  await crawler.crawl();
  return { site, pages, serve, down, crawler, all: ["/", ...inner].sort() };
}

const cases = Object.keys(OUTAGES).flatMap((name) => [2, 12].map((size) => [name, size] as const));

test.for(cases)(
  "%s on all of a site's %i pages loses none, and what changes meanwhile is found",
  async ([name, size]) => {
    const { pages, down, crawler, all } = await crawled(size);

    down.now = () => OUTAGES[name];
    await crawler.wait(DAY);
    await crawler.kill();
    expect(await crawler.refresh()).toMatchObject({ indexed: 0, failed: size });
    expect(await crawler.found("marine")).toEqual(all);

    pages[pathOf(0)] = html("Article 0", "A marine story of the kraken.");
    down.now = () => undefined;
    await crawler.wait(DAY);
    expect(await crawler.found("marine")).toEqual(all);
    expect(await crawler.found("kraken")).toEqual([pathOf(0)]);
    expect(await crawler.documents()).toHaveLength(size);
  },
);

test.for([
  [302, 2],
  [302, 21],
  [301, 21],
])("a %i to the home page from all of %i pages loses none", async ([status, size]) => {
  const { serve, down, crawler, all } = await crawled(size);
  down.now = () => toHome(status, serve);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(all);
});

test.for(Object.keys(OUTAGES).filter((name) => name !== "HTTP 404"))("%s on three pages loses none", async (name) => {
  const { down, crawler, all } = await crawled(21);
  down.now = (path) => (/\/(3|10|17)$|anmelden/.test(path) ? OUTAGES[name] : undefined);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(all);
});

test("an outage is seen where every page has the site's name for its title, and in a focused crawl", async () => {
  const titled = (n: number) => article(n).replace(`Article ${n}`, "Sea life");
  const { down, crawler, all } = await crawled(9, { defining: ["marine"] }, titled);
  down.now = () => (request, response) =>
    reply(200, {}, html("Sea life", `Tornem aviat, disculpeu les molèsties. ${Math.random()}`))(request, response);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(all);
});

test.for(["a maintenance page in German", "HTTP 404"])("%s costs nothing when a single page is due", async (name) => {
  const { site, pages, down, crawler, all } = await crawled(21);
  pages[pathOf(5)] = article(5).replace("story", "tale");
  await crawler.wait(DAY);
  down.now = () => OUTAGES[name];
  site.requests.length = 0;

  await crawler.wait(13 * HOUR);

  expect(site.paths()).toContain(pathOf(5));
  expect(site.paths().length).toBeLessThan(6);
  expect(await crawler.found("marine")).toEqual(all);
});

test.for([
  ["begins", (asked: number) => asked > 19],
  ["ends", (asked: number) => asked < 8],
] as const)("404s that an outage gives are not believed when it %s during the refresh", async ([, isDown]) => {
  const { down, crawler, all } = await crawled(21);
  let asked = 0;
  down.now = () => (isDown(asked++) ? OUTAGES["HTTP 404"] : undefined);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(all);
});

test("pages that really go, move, merge or turn noindex leave in one refresh", async () => {
  const { pages, crawler, all } = await crawled(21);
  const left = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(pathOf);
  Object.assign(pages, {
    [left[0]]: reply(404),
    [left[1]]: reply(404),
    [left[2]]: reply(410),
    [left[3]]: reply(302, { location: "/moved" }),
    "/moved": article(3),
    [left[4]]: reply(301, { location: "/merged" }),
    [left[5]]: reply(301, { location: "/merged" }),
    "/merged": html("Two in one", "A marine digest."),
    [left[6]]: `<meta name="robots" content="noindex">${article(6)}`,
    [left[7]]: html("Page not found", "Sorry."),
    [left[8]]: article(9),
  });

  await crawler.refresh();

  expect(await crawler.found("marine")).toEqual(
    [...all.filter((path) => !left.includes(path)), "/merged", "/moved"].sort(),
  );
});

test("a site whose every page is rewritten, or moves to a query, is taken as it now is", async () => {
  const { pages, crawler, all } = await crawled(11);
  for (const [n, beast] of BEASTS.entries()) pages[pathOf(n)] = html(`On the ${beast}`, "Entirely fresh words.");
  await crawler.refresh();
  expect(await crawler.found("fresh")).toEqual(all.slice(1));

  for (const n of BEASTS.keys()) {
    pages[`/view?id=${n}`] = pages[pathOf(n)];
    pages[pathOf(n)] = reply(302, { location: `/view?id=${n}` });
  }
  await crawler.refresh();
  expect(await crawler.found("fresh")).toEqual(BEASTS.map((_, n) => `/view?id=${n}`));
});

test("a folder that is sent home by permanent redirects keeps its pages", async () => {
  const { serve, down, crawler, all } = await crawled(21);
  down.now = (path) => (path.startsWith("/docs/") ? toHome(301, serve) : undefined);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(all);
});

test("the user is told why a page was kept, and after 30 days the site is believed", async () => {
  const { site, down, crawler } = await crawled(5);
  down.now = () => OUTAGES["HTTP 404"];

  expect((await crawler.wait(DAY)).skipped.failed.example).toContain("the site seems to be down (HTTP 404)");
  expect(await crawler.why(site.url)).toMatch(/can be found.*seems to be down/);

  await crawler.wait(29 * DAY);
  expect(await crawler.found("marine")).toHaveLength(5);
  await crawler.wait(2 * DAY);
  expect(await crawler.found("marine")).toEqual([]);
});

test("a first crawl that an outage cut short is made whole by refreshing", async () => {
  const inner = Array.from({ length: 90 }, (_, n) => pathOf(n));
  const site = await serveSite({
    "/": html("Sea life", "marine", inner),
    "*": OUTAGES["a maintenance page in German"],
  });
  const crawler = await startCrawler({ seeds: [site.url] });
  await crawler.crawl();

  for (const [n, path] of inner.entries()) site.pages[path] = article(n);
  await crawler.wait(DAY);
  await crawler.wait(2 * DAY);

  expect(await crawler.found("marine")).toHaveLength(91);
  expect(await crawler.found("Geduld")).toEqual([]);
});

test("refreshes with a small budget get round to every page, and still drop those that have gone", async () => {
  const { pages, crawler } = await crawled(21);
  for (const n of [1, 19]) pages[pathOf(n)] = reply(404);
  for (let run = 0; run < 4; run++) await crawler.refresh(8);
  expect(await crawler.found("marine")).toHaveLength(19);
});
