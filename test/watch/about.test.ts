import { expect, test } from "vitest";
import { collect } from "../support/vortal.ts";
import { post, rssOf, served, watchingList } from "./lists.ts";
import { lines } from "./support.ts";

const news = (...titles: string[]) => served("text/xml", rssOf(...titles.map((title) => post(title, ""))));

test("without the model, about keeps items by their words and narrower ones, and says so", async () => {
  const rules = ['if (about("birds") and not added("rare")) notify()'];
  const { see, api, site } = await watchingList({ rules });
  await see(news("Gulls return"));
  const { alerts } = await see(news("A heron nests here", "A rare warbler", "Tides", "Gulls return"));
  expect(alerts).toMatchObject([
    { message: expect.stringMatching(/^New: A heron.*by words alone/), items: [{ title: "A heron nests here" }] },
  ]);
  const body = { url: `${site.url}/page`, rules };
  const [{ items, kept }] = await collect(api.results(await api.call("POST /api/watch-drafts/test", { body })));
  expect(items.total).toBe(4);
  expect(kept).toMatchObject([{ of: 4, caveat: expect.stringContaining("by words") }]);
  expect(kept[0].items.map(({ title }) => title)).toContain("A heron nests here");
});

test("on a page that is no list, about keeps the added passages on the subject", async () => {
  const { titlesOver } = await watchingList({ rules: ['if (about("port strikes")) notify()'] });
  const old = lines("The port strike of 1989");
  const story = (title: string, text: string) => `<article><h2>${title}</h2><p>${text}</p></article>`;
  const more = story("Regatta", "Forty boats raced.") + story("No ships today", "A strike has shut the port.");
  expect(await titlesOver(old, old + lines("Tides are high"), old + more)).toEqual(["", "", "No ships today"]);
});

test("about may name a topic, whose negative terms count against an item", async () => {
  const { titlesOver, save, api } = await watchingList();
  const rules = ['if (about(topic "tankers")) notify()'];
  await expect(save({ rules })).rejects.toThrow(/topic "tankers", and there is none/);
  const topic = { name: "tankers", defining: ["VLCC"], positive: ["freight"], negative: ["FedEx"] };
  await api.call("POST /api/topics", { body: topic });
  await save({ rules });
  expect(await titlesOver(news(), news("VLCCs", "FedEx freight", "Freight", "Tides"))).toEqual(["", "VLCCs Freight"]);
});
