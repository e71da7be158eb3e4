import { expect, onTestFinished, test } from "vitest";
import { readLanes } from "../../shared/crawl/lane/state.ts";
import { WORKING_SET } from "../../shared/crawl/lane/working-set.ts";
import { SPREAD_AT } from "../../shared/crawl/session/turn.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { OUTAGES } from "../support/outages.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";
import { useTinyWorkingSet } from "./tiny-working-set.ts";

const PAGES = 240;

/** Pages spread over twelve hosts, each linking to three others, and a crawl that spreads and spills early. */
async function smallWeb() {
  const before = { ...SPREAD_AT };
  Object.assign(SPREAD_AT, { pages: 10, sites: 4 });
  onTestFinished(() => void Object.assign(SPREAD_AT, before));
  useTinyWorkingSet();
  Object.assign(WORKING_SET, { links: 8, recalled: 16, chunk: 4, tail: 20, full: 40 });
  const urlOf = (page: number) => `${sites[(page % PAGES) % sites.length].url}/${page % PAGES}`;
  const pageAt = (page: number) =>
    html(`Freight ${page}`, `Shipping and freight, story${page}.`, [page + 1, page * 2, page * 7 + 3].map(urlOf));
  const serve = (_: unknown, host: number) =>
    serveSite(
      { "*": (request, response) => response.end(pageAt(Number(request.url!.slice(1)))) },
      `127.0.0.${host + 1}`,
    );
  const sites = await Promise.all(Array.from({ length: 12 }, serve));
  const { api, platform } = startVortal({ lanes: 4, turnMs: 100, delayMs: 5 });
  const lanes = async () => (await readLanes(platform, (await getTopic(platform, "web")).id)).length;
  return { sites, api, seeds: [urlOf(0)], lanes, fetched: () => sites.flatMap((site) => site.paths()) };
}

test.for([[[]], [["shipping"]]])("a crawl spread over lanes fetches each page once (terms: %j)", async ([positive]) => {
  const { api, seeds, lanes, fetched } = await smallWeb();

  const status = await crawlToEnd(api, { name: "web", seeds, positive, crawl: { scope: "web" } });

  expect(await lanes()).toBe(4);
  expect(status).toMatchObject({ fetched: PAGES, indexed: PAGES, ended: "exhausted" });
  expect(fetched()).toHaveLength(PAGES);
  expect((await searchFor(api, "web", "freight")).total).toBe(PAGES);
});

test("lanes share one budget exactly", async () => {
  const { api, seeds, lanes, fetched } = await smallWeb();

  const status = await crawlToEnd(api, { name: "web", seeds, crawl: { scope: "web", maxPages: 200 } });

  expect(await lanes()).toBe(4);
  expect(status).toMatchObject({ fetched: 200, ended: "budget" });
  expect(fetched()).toHaveLength(200);
});

test("each lane keeps the pages of its sites that go down, and drops a page that has gone", async () => {
  const { sites, api, seeds, lanes } = await smallWeb();
  await crawlToEnd(api, { name: "web", seeds, crawl: { scope: "web", gone: "purge" } });
  for (const { pages } of sites.slice(0, 8)) pages["*"] = OUTAGES["a page with a changing token"];
  sites[11].pages["/11"] = reply(404);
  const params = { topic: "web" };

  await api.call("POST /api/topics/{topic}/crawl", { params, body: { action: "refresh" } });

  const status = () => api.call("GET /api/topics/{topic}/crawl", { params });
  await expect.poll(status, { timeout: 40_000 }).toMatchObject({ status: "done", failed: (PAGES * 8) / 12 });
  expect(await lanes()).toBe(4);
  expect((await searchFor(api, "web", "freight")).total).toBe(PAGES - 1);
});
