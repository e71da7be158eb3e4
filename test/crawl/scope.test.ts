import { expect, test } from "vitest";
import { html, reply, serveSite } from "../support/site.ts";
import { startCrawler } from "./crawler.ts";

const PATHS = ["/docs/", "/docs/a", "/docs/old/b", "/docs/c.pdf.html", "/blog/d", "/wiki/Caf%C3%A9_(Paris)"];
const PAGES = {
  "/": html("Home", "A heron at home", PATHS),
  "*": (request, response) =>
    reply(200, { "content-type": "text/html" }, html(request.url, `A heron at ${request.url}`))(request, response),
};

async function crawling(pages, crawl = {}) {
  const site = await serveSite({ ...pages });
  const crawler = await startCrawler({ seeds: [site.url], crawl });
  await crawler.crawl();
  const change = async (settings, seeds = [site.url]) => {
    await crawler.api().call("POST /api/topics", { body: { name: "site", seeds, crawl: settings } });
    await crawler.finish();
  };
  return { site, crawler, change };
}

test.each([
  [{ include: ["/docs/**"], exclude: ["/docs/old/**"] }, ["/docs/", "/docs/a", "/docs/c.pdf.html"]],
  [{ include: "docs/*, /blog/", exclude: "*.html" }, ["/blog/d", "/docs/a"]],
  [{ include: ["/{blog,news}/*", "/wiki/Café_(*)"] }, ["/blog/d", "/wiki/Caf%C3%A9_(Paris)"]],
  [{ include: ["**/old/**"] }, ["/docs/old/b"]],
])("with %j only those pages are fetched and kept, and the seed gives its links", async (crawl, kept) => {
  const { site, crawler } = await crawling(PAGES, crawl);
  expect(await crawler.found("heron")).toEqual(kept);
  expect(site.paths().sort()).toEqual(["/", ...kept]);
});

test("why names the setting that left a page out", async () => {
  const { site, crawler } = await crawling(PAGES, { include: "/docs/**", exclude: "/docs/old/**" });
  expect(await crawler.why(`${site.url}/docs/old/b`)).toBe("It is out of scope: crawl.exclude has /docs/old/**.");
  expect(await crawler.why(`${site.url}/blog/d`)).toContain("matches nothing in crawl.include");
  expect(await crawler.why(`${site.url}/`)).toContain("matches nothing in crawl.include");
  expect(await crawler.why("http://127.0.0.2/docs/a")).toContain("not on a seed's site");
  expect(await crawler.why(`${site.url}/docs/unlinked`)).toContain("No page that was followed links to it");
});

test("a narrower scope takes stored pages out at once, and a wider one brings them back and finds more", async () => {
  const { site, crawler, change } = await crawling(PAGES, { exclude: "/blog/**" });
  const fetched = site.paths().length;
  await change({ include: "/docs/a" });
  expect(await crawler.found("heron")).toEqual(["/docs/a"]);
  await change({});
  expect(await crawler.found("heron")).toHaveLength(PATHS.length);
  expect(site.paths()).toHaveLength(fetched);
  await crawler.crawl();
  expect(await crawler.found("heron")).toEqual(["/", ...PATHS].sort());
});

test("a wider scope finds what only an unchanged sitemap lists", async () => {
  const map = (request, response) =>
    request.headers["if-none-match"]
      ? reply(304)(request, response)
      : reply(200, { etag: '"1"' }, "<urlset><url><loc>/lone</loc></url></urlset>")(request, response);
  const pages = { ...PAGES, "/robots.txt": reply(200, {}, "Sitemap: /map.xml"), "/map.xml": map };
  const { crawler, change } = await crawling(pages, { include: "/docs/**" });
  await change({});
  await crawler.crawl();
  expect(await crawler.found("heron")).toContain("/lone");
});

test("only the wanted languages are kept and asked for, whether a page declares its own or not", async () => {
  const { site, crawler, change } = await crawling(
    {
      "/": `<html lang="en-GB">${html("Kormoran", "Our birds", ["/de", "/told", "/fr"])}`,
      "/de": `<html lang="DE-at">${html("Kormoran", "Unsere Vögel")}`,
      "/told": html(
        "Der Kormoran",
        "Der Kormoran ist ein großer Vogel, der an den Küsten und auch an vielen Seen lebt. Er frisst fast nur Fische, " +
          "die er unter Wasser fängt, und wird deshalb von den Fischern nicht gern gesehen.",
      ),
      "/fr": html(
        "Le Kormoran",
        "Le cormoran est un grand oiseau qui vit sur les côtes et dans les lacs. Il ne mange que des poissons, " +
          "qu'il attrape sous l'eau, et c'est pour cela que les pêcheurs ne l'aiment pas beaucoup.",
      ),
    },
    { languages: "de_DE" },
  );
  expect(await crawler.found("kormoran")).toEqual(["/de", "/told"]);
  expect(site.requests.at(-1)!.headers["accept-language"]).toBe("de, *;q=0.5");
  expect(await crawler.why(`${site.url}/fr`)).toBe("Its language is not in crawl.languages: fr.");
  await change({ languages: ["EN", "fra"] });
  expect(await crawler.found("kormoran")).toEqual(["/", "/fr"]);
  await expect(change({ languages: "German" })).rejects.toThrow('"German" is not a language code');
  await expect(change({ include: `${site.url}/docs/**` })).rejects.toThrow("takes the path alone");
});

test("the host where a seed's redirects end is the site, through an outage too, until the seed is taken away", async () => {
  const other = await serveSite({ "*": html("Other", "Another heron") }, "127.0.0.4");
  const moved = await serveSite(
    { "/": html("New", "A heron", ["/a", other.url]), "/a": html("A", "One heron") },
    "127.0.0.3",
  );
  const relay = await serveSite({ "/": reply(302, { location: moved.url }) }, "127.0.0.2");
  moved.pages["/a"] = html("A", "One heron", [`${relay.url}/advert`]);
  const { site, crawler, change } = await crawling({ "/": reply(301, { location: relay.url }) });
  expect(await crawler.found("heron")).toEqual(["/", "/a"]);
  expect([other.paths(), relay.paths()]).toEqual([[], ["/"]]);
  site.pages["/"] = reply(403);
  await crawler.refresh();
  await change({ exclude: "/none" });
  expect(await crawler.found("heron")).toEqual(["/", "/a"]);
  await change({}, [other.url]);
  expect(await crawler.found("heron")).toEqual([]);
});
