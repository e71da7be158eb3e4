import { expect, test } from "vitest";
import { readListing } from "../../shared/crawl/visit/listing.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";

const SITE = "http://127.0.0.1";
const read = (body: string | Buffer, type = "") =>
  readListing.run({ url: `${SITE}/map`, type, body: Buffer.from(body) });
const urlset = `<urlset><url><loc>${SITE}/é?a=1&amp;b=2</loc></url></urlset>`;

test.each([
  [
    "a prefix",
    urlset.replace(/<(\/?)/g, "<$1sm:").replace(">", ' xmlns:sm="http://www.sitemaps.org/schemas/sitemap/0.9">'),
  ],
  [
    "a long prologue",
    `<?xml version="1.0"?><?xml-stylesheet href="a.xsl"?><!-- ${"licence ".repeat(900)} -->${urlset}`,
  ],
  ["CDATA", `<urlset><url><loc>\n<![CDATA[${SITE}/é?a=1&b=2]]>\n</loc></url></urlset>`],
  ["pictures", urlset.replace("</url>", `<image xmlns="urn:image"><loc>${SITE}/picture</loc></image></url>`)],
  [
    "its own entities",
    `<!DOCTYPE urlset [<!ENTITY site "${SITE}">]>${urlset.replace(SITE, "&site;").replace("é", "&#233;")}`,
  ],
  ["Latin-1", Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${urlset}`, "latin1")],
  ["UTF-16", Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${urlset}`, "utf16le")],
])("a sitemap with %s gives its page", async (_, body) => {
  expect(await read(body)).toMatchObject({ pages: [`${SITE}/%C3%A9?a=1&b=2`], listings: [] });
});

test.each([
  `<a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="/news/"><a:title>T</a:title><a:entry xml:base="2020/">
     <a:link href="one"/><a:published>2020-01-02T23:00:00-05:00</a:published><a:updated>2021-01-01T00:00:00Z</a:updated></a:entry></a:feed>`,
  `<!-- not a <urlset> --><rss version="2.0"><channel><title>T</title><item><guid>${SITE}/news/2020/one</guid>
     <pubDate>Thu, 02 Jan 2020 10:00:00 GMT</pubDate></item></channel></rss>`,
  `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="http://purl.org/rss/1.0/" xmlns:d="http://purl.org/dc/elements/1.1/">
     <s:channel><s:title>T</s:title></s:channel><s:item><s:link>${SITE}/news/2020/one</s:link><d:date>2020-01-02</d:date></s:item></r:RDF>`,
  `{"version": "https://jsonfeed.org/version/1.1", "title": "T",
    "items": [{"id": "1", "url": "${SITE}/news/2020/one", "date_published": "2020-01-02T10:00:00Z"}]}`,
])("feed %# gives its item's address and day", async (body) => {
  const url = `${SITE}/news/2020/one`;
  expect(await read(body)).toMatchObject({ pages: [url], dates: { [url]: "2020-01-02" } });
});

test("a feed's recordings are no pages, and other XML or JSON is no listing", async () => {
  const podcast = `<rss><channel><item><enclosure url="${SITE}/1.mp3"/></item></channel></rss>`;
  expect(await read(podcast)).toMatchObject({ pages: [] });
  for (const body of ["<html><p>Gone</html>", '{"items": []}'])
    expect(await read(body)).toEqual({ kind: "unreadable", reason: "not a sitemap or a feed" });
});

test("a page with no date of its own has its feed item's, whichever was read first, and keeps it", async () => {
  const item = (path: string) => `<item><link>${path}</link><pubDate>Thu, 02 Jan 2020 10:00:00 GMT</pubDate></item>`;
  const feed = (paths: string[]) =>
    `<rss version="2.0"><channel><title>T</title>${paths.map(item).join("")}</channel></rss>`;
  const site = await serveSite({
    "/": `<link rel="alternate" type="application/rss+xml" href="/feed">${html("Home", "Start", ["/early"])}`,
    "/feed": feed(["/late", "/own"]),
    "/early": html("Early", "An egret flies"),
    "/late": html("Late", "An egret wades"),
    "/own": `<meta property="article:published_time" content="2019-05-06">${html("Own", "An egret rests")}`,
  });
  const crawler = await startCrawler({ seeds: [site.url] });
  const dates = async () => Object.fromEntries((await crawler.search("egret")).map((hit) => [hit.path, hit.published]));
  const expected = { "/early": "2020-01-02", "/late": "2020-01-02", "/own": "2019-05-06" };
  await crawler.crawl();
  site.pages["/feed"] = reply(200, {}, feed(["/early"]));
  await crawler.refresh();
  expect(await dates()).toEqual(expected);
  await crawler.kill();
  site.pages["/late"] = html("Late", "An egret wades and fishes");
  await crawler.refresh();
  expect(await crawler.found("fishes")).toEqual(["/late"]);
  expect(await dates()).toEqual(expected);
});
