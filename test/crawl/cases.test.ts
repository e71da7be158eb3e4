import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { type Handler, html, type Pages, reply, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";

async function crawlSite(pages: Pages, prepare?: (url: string) => Pages) {
  const site = await serveSite(pages);
  Object.assign(pages, prepare?.(site.url));
  const { api } = startVortal();
  const status = await crawlToEnd(api, { name: "site", seeds: [site.url], crawl: { maxPages: 400 } });
  const found = async (q: string) =>
    (await searchFor(api, "site", q)).hits.map((hit) => hit.url?.replace(site.url, ""));
  return { site, status, found, api };
}

const page =
  (render: (url: URL) => string): Handler =>
  (request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(render(new URL(request.url!, "http://site")));

test("a redirect to another host is checked again for scope, robots.txt and the network guard", async () => {
  const other = await serveSite(
    { "/robots.txt": reply(200, {}, "User-agent: *\nDisallow: /private"), "*": html("Other", "Elsewhere") },
    "127.0.0.2",
  );
  const guarded = await serveSite({ "*": html("Guarded", "Secret") }, "127.0.0.3");
  const site = await serveSite({
    "/": html("Home", "Start", ["/open", "/private", "/guarded"]),
    "/open": reply(301, { location: `${other.url}/open` }),
    "/private": reply(302, { location: `${other.url}/private` }),
    "/guarded": reply(307, { location: guarded.url }),
  });
  const { api } = startVortal({ allowNetworks: ["127.0.0.1/32", "127.0.0.2/32"] });

  await crawlToEnd(api, { name: "near", seeds: [site.url] });
  expect(other.requests).toEqual([]);

  const wide = await crawlToEnd(api, { name: "wide", seeds: [site.url], crawl: { scope: "web" } });
  expect(other.paths()).toEqual(["/open"]);
  expect(guarded.requests).toEqual([]);
  expect(wide.skipped).toMatchObject({ robots: { count: 1 }, "network-guard": { count: 1 } });
});

test("a seed that the guard refused is fetched once its network is allowed", async () => {
  const site = await serveSite({ "/": html("Home", "Start") });
  const { api, platform } = startVortal({ allowNetworks: [] });
  const topic = { name: "site", seeds: [site.url] };

  const refused = await crawlToEnd(api, topic);
  expect(refused).toMatchObject({ fetched: 0, failed: 1 });
  expect(refused.skipped["network-guard"]?.example).toContain("--allow-network 127.0.0.1/32");

  expect(await crawlToEnd(startVortal({}, platform).api, topic)).toMatchObject({ fetched: 1, failed: 0 });
});

test("noindex and nofollow hold, in the page or in a header", async () => {
  const { site, found } = await crawlSite({
    "/": `${html("Home", "Start", ["/hidden", "/closed", "/header"])}<a rel="nofollow" href="/ad">ad</a>`,
    "/hidden": `<meta name="robots" content="NOINDEX">${html("Hidden", "walrus one", ["/behind"])}`,
    "/behind": html("Behind", "walrus two"),
    "/closed": `<meta name="robots" content="nofollow">${html("Closed", "walrus three", ["/never"])}`,
    "/header": reply(
      200,
      { "content-type": "text/html", "x-robots-tag": "none" },
      html("Header", "walrus four", ["/never"]),
    ),
  });

  expect((await found("walrus")).sort()).toEqual(["/behind", "/closed"]);
  expect(site.paths().sort()).toEqual(["/", "/behind", "/closed", "/header", "/hidden"]);
});

test("a path that loops on itself costs a few pages", async () => {
  const { status } = await crawlSite({ "*": page(({ pathname }) => html("Loop", `You are at ${pathname}`, ["a/b/"])) });
  expect(status.fetched).toBeLessThan(6);
});

test.for([
  ["its query", (year: number, month: number) => `/events?year=${year}&month=${month}`],
  ["its path", (year: number, month: number) => `/agenda/${year}/${month}/`],
] as const)("an endless calendar with the date in %s costs a few pages", async ([, urlOf]) => {
  const calendar = page(({ href }) => {
    const [year, month] = href.match(/\d+/g)!.map(Number);
    const shift = (by: number) => new Date(Date.UTC(year, month - 1 + by));
    const link = (date: Date) => urlOf(date.getUTCFullYear(), date.getUTCMonth() + 1);
    const name = shift(0).toLocaleString("en", { month: "long", year: "numeric", timeZone: "UTC" });
    return html(name, `No events in ${name}.`, [link(shift(-1)), link(shift(1))]);
  });
  const { status } = await crawlSite({ "/": html("Home", "Start", [urlOf(2027, 1)]), "*": calendar });
  expect(status.fetched).toBeLessThan(10);
  expect(status.skipped.trap).toBeDefined();
});

test("dated pages that do say something are all fetched", async () => {
  const days = Array.from({ length: 25 }, (_, day) => `/rates/2026-12-${day + 1}`);
  const rates = page(({ pathname }) => html("Rates", `The rate was ${300 + days.indexOf(pathname)} dollars.`));
  expect((await crawlSite({ "/": html("Home", "Start", days), "*": rates })).status).toMatchObject({ indexed: 26 });
});

test("an id that changes in every link costs a few pages", async () => {
  const echo = page(({ pathname, search }) =>
    html(pathname, `Visit ${search}`, [`/?visit=${randomUUID()}`, `/about?visit=${randomUUID()}`]),
  );
  expect((await crawlSite({ "*": echo })).status.fetched).toBeLessThan(25);
});

test("one page under many URLs gives one result, at its first canonical link", async () => {
  const canonical = '<link rel="canonical" href="/article"><link rel="canonical" href="/wrong">';
  const { found } = await crawlSite({
    "/": html("Home", "Start", ["/print", "/amp", "/copy-a", "/copy-b", "/copy-a?utm_source=x#top"]),
    "/print": canonical + html("Article", "The narwhal, for printing"),
    "/amp": canonical + html("Article", "The narwhal, for phones"),
    "/copy-a": html("Copy", "The dugong"),
    "/copy-b": html("Copy", "The dugong"),
  });
  expect(await found("narwhal")).toEqual(["/article"]);
  expect(await found("dugong")).toHaveLength(1);
});

test("near-duplicates give one result", async () => {
  const text = Array.from({ length: 400 }, (_, i) => `word${i}`).join(" ");
  const { found } = await crawlSite({
    "/": html("Home", "Start", ["/a", "/b"]),
    "/a": html("Manatee", `${text} Seen on Monday.`),
    "/b": html("Manatee", `${text} Seen on Friday.`),
  });
  expect(await found("manatee")).toHaveLength(1);
  expect(await found("friday")).toEqual(["/b"]);
});

test("sitemaps are read whether gzipped twice or served as HTML, and so are feeds", async () => {
  const urlset = (url: string) => `<?xml version="1.0"?><urlset><url><loc>${url}</loc></url></urlset>`;
  const { found } = await crawlSite(
    { "*": page(({ pathname }) => html(pathname, `An orphan at ${pathname}`)) },
    (url) => ({
      "/": `<link rel="alternate" type="application/rss+xml" href="/feed">${html("Home", "Start")}`,
      "/robots.txt": reply(200, {}, `Sitemap: ${url}/index.xml`),
      "/index.xml": `<sitemapindex><sitemap><loc>${url}/a.xml.gz</loc></sitemap><sitemap><loc>${url}/b.xml</loc></sitemap></sitemapindex>`,
      "/a.xml.gz": reply(200, { "content-encoding": "gzip" }, gzipSync(gzipSync(urlset(`${url}/one`)))),
      "/b.xml": urlset(`${url}/two`),
      "/feed": `<rss version="2.0"><channel><title>News</title><item><title>Three</title><link>${url}/three</link></item></channel></rss>`,
    }),
  );
  expect((await found("orphan")).sort()).toEqual(["/one", "/three", "/two"]);
});

test.for([
  [429, () => "1"],
  [503, () => new Date(Date.now() + 2000).toUTCString()],
] as const)("HTTP %i with Retry-After pauses the host and keeps the URL", async ([status, retryAfter]) => {
  let asked = 0;
  const { site, found } = await crawlSite({
    "/": (request, response) =>
      (asked++ === 0 ? reply(status, { "retry-after": retryAfter() }) : reply(200, {}, html("Home", "patience")))(
        request,
        response,
      ),
  });
  const [first, second] = site.requests.filter(({ path }) => path === "/");
  expect(second.at - first.at).toBeGreaterThanOrEqual(990);
  expect(await found("patience")).toEqual(["/"]);
});

test("while robots.txt answers 503 nothing is fetched, and once it answers the crawl goes on", async () => {
  let asked = 0;
  const { site } = await crawlSite({
    "/robots.txt": (request, response) => reply(asked++ === 0 ? 503 : 404)(request, response),
    "/": html("Home", "Start"),
  });
  expect(site.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/robots.txt", "/"]);
});

test("deep nesting, an endless body and a gzip bomb each cost that page alone", async () => {
  const { status, found } = await crawlSite({
    "/": html("Home", "Start", ["/deep", "/endless", "/bomb", "/fine"]),
    "/deep": "<div>".repeat(100_000),
    "/endless": (_, response) => {
      const pour = () => response.destroyed || response.write("x".repeat(1 << 20), pour);
      pour();
    },
    "/bomb": reply(
      200,
      { "content-encoding": "gzip" },
      Buffer.concat(Array(2048).fill(gzipSync(Buffer.alloc(1 << 20)))),
    ),
    "/fine": html("Fine", "survivor"),
  });
  expect(status.skipped).toMatchObject({ "size-limit": { count: 2 }, unreadable: { count: 1 } });
  expect(await found("survivor")).toEqual(["/fine"]);
});
