import { expect, test } from "vitest";
import { backup } from "../../shared/crawl/backup.ts";
import { readFromLane } from "../../shared/crawl/lane/load.ts";
import { WORKING_SET } from "../../shared/crawl/lane/working-set.ts";
import { sweepCrawl } from "../../shared/crawl/sweep.ts";
import { DAY, HOUR } from "../../shared/text/duration.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { type Handler, html, reply, serveSite } from "../support/site.ts";
import { collect } from "../support/vortal.ts";
import { startCrawler } from "./crawler.ts";
import { useTinyWorkingSet } from "./tiny-working-set.ts";

const PAGES = 40;
const ALL = Array.from({ length: PAGES }, (_, n) => `/${n}`).sort();
const linksOf = (n: number) => [2 * n + 1, 2 * n + 2, 7 * n + 3, 0].map((to) => `/${to % PAGES}`);

/** A site that is many times the working set. `changed` answers in place of some of its pages. */
async function largeSite(topic = {}) {
  useTinyWorkingSet();
  Object.assign(WORKING_SET, { chunk: 4, full: 8 });
  const changed = new Map<string, Handler>();
  const site = await serveSite({
    "*": (request, response) => {
      const n = Number(request.url!.slice(1));
      const page = html(`Story ${n}`, `A marine story${n}.`, linksOf(n));
      (changed.get(request.url!) ?? reply(200, {}, page))(request, response);
    },
  });
  const definition = { seeds: [`${site.url}/0`], crawl: { scope: "seed-hosts", gone: "purge" }, ...topic };
  const crawler = await startCrawler(definition);
  const stored = () => getTopic(crawler.platform(), "site");
  return { site, changed, definition, crawler, stored };
}

test("a crawl holds a few records, fetches each page once through restarts, and can be asked about all", async () => {
  const { site, definition, crawler, stored } = await largeSite({ defining: ["marine"] });

  const first = await crawler.crawl(15);
  const linked = new Set(site.paths().flatMap((path) => linksOf(Number(path.slice(1)))));
  const waiting = [...linked].filter((path) => !site.paths().includes(path));
  expect(first).toMatchObject({ fetched: 15, waiting: waiting.length });
  expect(await crawler.why(site.url + waiting.at(-1))).toContain("waiting");

  const restored = await startCrawler(definition);
  await backup.restore(
    restored.platform(),
    JSON.parse(JSON.stringify(await backup.export(crawler.platform()))).records,
  );
  expect(await restored.crawl()).toMatchObject({ fetched: PAGES - 15, ended: "exhausted" });
  expect(await restored.found("marine")).toEqual(ALL);

  site.requests.length = 0;
  await crawler.kill();
  expect(await crawler.crawl()).toMatchObject({ fetched: PAGES - 15, waiting: 0, pagesRead: PAGES });
  expect(new Set(site.paths()).size).toBe(site.paths().length);
  const inMemory = await readFromLane(
    crawler.platform(),
    await stored(),
    () => 0,
    ({ urls }) => urls.size,
  );
  expect(inMemory).toBeLessThanOrEqual(3);

  const blobs = async () => (await collect(crawler.platform().blobs.list("topics/"))).length;
  const before = await blobs();
  await crawler.wait(2 * HOUR);
  await sweepCrawl(crawler.platform(), await stored());
  expect(await blobs()).toBeLessThan(before);
  await crawler.kill();
  // New terms have every page's copy read again.
  await crawler
    .api()
    .call("POST /api/topics", { body: { ...definition, name: "site", defining: ["story7", "marine"] } });
  await crawler.finish();
  expect(await crawler.found("marine")).toEqual(ALL);
  expect(await crawler.why(`${site.url}/33`)).toContain("on topic");
});

test("a refresh recalls only the pages that are due, and finds the duplicate of a page that has changed", async () => {
  const { site, changed, crawler } = await largeSite();
  const twin = reply(200, {}, html("Twin", "A marine walrus.", ["/0"]));
  changed.set("/21", twin).set("/38", twin);
  await crawler.crawl();
  const [original] = await crawler.found("walrus");
  changed.set(original, reply(200, {}, html("Twin", "A marine narwhal.", ["/0"])));

  await crawler.wait(DAY);
  expect(await crawler.found("walrus")).toEqual(["/21", "/38"].filter((path) => path !== original));

  site.requests.length = 0;
  await crawler.wait(13 * HOUR);
  expect(site.paths()).toEqual([original]);
});

test("of a site that is too large to review whole, missing pages leave, unless nearly all are missing", async () => {
  const { changed, crawler } = await largeSite();
  WORKING_SET.witnesses = 3;
  await crawler.crawl();

  for (const path of ALL.slice(2)) changed.set(path, reply(404));
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(ALL);

  for (const path of ALL.slice(8)) changed.delete(path);
  await crawler.refresh();
  expect(await crawler.found("marine")).toEqual(ALL.toSpliced(2, 6));
});

test("a host that asks for a pause holds up no other, though its links fill the working set", async () => {
  useTinyWorkingSet();
  WORKING_SET.recalled = 6;
  const paths = ALL.slice(0, 12);
  const pause = reply(429, { "retry-after": "3000" });
  const busy = await serveSite({ "*": pause, "/robots.txt": reply(404) }, "127.0.0.2");
  const idle = await serveSite({ "*": html("Idle", "seal") }, "127.0.0.3");
  const links = [busy, idle].flatMap(({ url }) => paths.map((path) => url + path));
  const home = await serveSite({ "/": html("Home", "Start", links) });
  const crawler = await startCrawler({ seeds: [home.url], crawl: { scope: "web" } });

  await crawler.order("start");

  await expect.poll(() => idle.paths().sort(), { timeout: 30_000 }).toEqual(paths);
  expect(busy.paths().length).toBeLessThan(paths.length);
});
