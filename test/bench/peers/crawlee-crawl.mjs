// Fetches and parses a site with Crawlee, tuned: a plain set of seen URLs, and nothing written to disk.
import { createRequire } from "node:module";

const [installed, start] = process.argv.slice(2);
const { CheerioCrawler, Configuration, LogLevel, log } = createRequire(`${installed}/`)("@crawlee/cheerio");
const origin = new URL("/", start).href;
const seen = new Set([start]);

log.setLevel(LogLevel.OFF);
const crawler = new CheerioCrawler(
  {
    minConcurrency: 16,
    maxConcurrency: 16,
    maxRequestRetries: 0,
    useSessionPool: false,
    persistCookiesPerSession: false,
    async requestHandler({ $, request }) {
      $("body").text();
      const fresh = [];
      for (const href of new Set(
        $("a[href]")
          .toArray()
          .map((link) => link.attribs.href.split("#")[0]),
      )) {
        const url = URL.parse(href, request.url)?.href;
        if (!url?.startsWith(origin) || seen.has(url)) continue;
        seen.add(url);
        fresh.push(url);
      }
      if (fresh.length > 0) await crawler.requestQueue.addRequests(fresh);
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([start]);
