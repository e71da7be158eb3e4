import { parse } from "csv-parse/sync";
import { parseAtomFeed } from "feedsmith";
import { expect, test } from "vitest";
import { createApp } from "../../shared/api/app.ts";
import { findStoredAfter } from "../../shared/search/fresh.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";
import { searching, store } from "./support.ts";

const SEARCH = "GET /api/topics/{topic}/search";
const params = { topic: "t" };

test("a snippet is the stretch with the most query words, and marks them", async () => {
  const text = `Oil came first. ${"Nothing here. ".repeat(400)}Then the oil tankers sailed. ${"Nor here. ".repeat(50)}`;
  const { search } = await searching([{ id: "a", text, aside: "Careers at sea" }]);
  const [{ snippet, highlights }] = (await search("the oil tanker")).hits;
  expect(highlights.map(([start, end]) => snippet.slice(start, end))).toEqual(["oil", "tankers"]);
  expect(snippet.length).toBeLessThanOrEqual(220);
  expect((await search("careers")).hits[0].snippet).toBe("Careers at sea");
});

test("a snippet does not repeat the title, and keeps headings apart from sentences", async () => {
  const { search } = await searching([
    { id: "a", title: "Oil | News", text: "Oil\nRates\nOil rose and\nthen oil fell." },
  ]);
  expect((await search("oil")).hits).toMatchObject([
    {
      snippet: "Rates · Oil rose and then oil fell.",
      highlights: [
        [8, 11],
        [26, 29],
      ],
    },
  ]);
});

test("a misspelt word is put right from the topic's own words", async () => {
  const { search, platform } = await searching({ a: "tanker configuration", b: "tanker", c: "banker", d: "secret" });
  expect((await search('"Tankre configuraton" site:tankr.org')).didYouMean).toBe(
    '"Tanker configuration" site:tankr.org',
  );
  expect((await search("xanker")).didYouMean).toBe("tanker");
  expect((await search("banker")).didYouMean).toBeUndefined();
  expect((await search("zzzzzz")).didYouMean).toBeUndefined();
  await store(platform, "t", [], [{ id: "d", remove: true }]);
  expect((await search("secrat")).didYouMean).toBeUndefined();
});

test("completions are the commonest words, or those that follow the word before", async () => {
  const { api } = await searching({ a: "tank tank tank army", b: "oil tankers", c: "tangent tangent" });
  const complete = async (q) =>
    (await api.call("GET /api/topics/{topic}/completions", { params, query: { q } })).completions;
  expect(await complete("Tan")).toEqual(["tank", "tangent", "tankers"]);
  expect(await complete("oil tan")).toEqual(["oil tankers"]);
  expect(await complete("site:tan")).toEqual([]);
  expect(await complete("")).toEqual([]);
});

const jaguars = [
  { id: "cat1", url: "https://zoo.org/1", text: "The jaguar is a big cat of the rainforest and hunts prey" },
  { id: "cat2", url: "https://zoo.org/2", text: "A big cat, the jaguar stalks prey by rivers" },
  { id: "cat3", url: "https://wild.org/", text: "Jaguar: the big cat whose rainforest shrinks", type: "news" as const },
  { id: "car1", url: "https://cars.org/1", text: "Jaguar builds a sports car with a V8 engine", type: "shop" as const },
  { id: "car2", url: "https://zoo.org/3", text: "This Jaguar sports car has a new engine" },
];

test("counts by type and site cover every match", async () => {
  const { types, sites } = await (await searching(jaguars)).search("jaguar", { limit: 1, with: "counts" });
  expect(types!.map(Object.values)).toEqual([
    ["other", 3],
    ["news", 1],
    ["shop", 1],
  ]);
  expect(sites!.map(Object.values)).toEqual([
    ["zoo.org", 3],
    ["cars.org", 1],
    ["wild.org", 1],
  ]);
});

test("results fall into named clusters, and each is a filter", async () => {
  const { search, found } = await searching(jaguars);
  expect((await search("jaguar", { with: "clusters" })).clusters).toEqual([
    { name: "big cat", count: 3 },
    { name: "sports car", count: 2 },
  ]);
  expect(await found("jaguar", { cluster: "Sports car" })).toEqual(["car1", "car2"]);
});

test("a cluster is named by a noun phrase of the main text, not by a menu, a template or a clause", async () => {
  const subjects = ["remote branch", "remote branch", "log message", "log message", "sparse index", "sparse index"];
  const { search } = await searching(
    subjects.map((subject, at) => ({
      id: `${at}`,
      text: `Manual Page\n${"Text. ".repeat(at < 2 ? 0 : 60)}The ${subject} ${at % 2 ? "was" : "is"} considered by git.`,
      aside: "git Prev Up Next",
    })),
  );
  const names = (await search("git", { with: "clusters" })).clusters!.map(({ name }) => name);
  expect(names.length).toBeGreaterThan(0);
  for (const name of names) expect(subjects).toContain(name);
});

test("similar pages leave out the page itself, and a query narrows them", async () => {
  const { ids, search } = await searching(jaguars);
  expect((await ids("", { like: "car1" }))[0]).toBe("car2");
  expect(await ids("rivers", { like: "cat1" })).toEqual(["cat2"]);
  await expect(search("", { like: "nothing" })).rejects.toThrow('no page with the id "nothing"');
});

test("a page's text stays text in CSV and in Atom", async () => {
  const title = '=HYPERLINK("x") <b>&\u0001';
  const { api } = await searching([
    { id: "a", url: "https://a.org/?a=1&b=2", title, text: "oil", published: "2020-01-02" },
  ]);
  const as = async (format) => (await api.request(SEARCH, { params, query: { q: "oil", format } })).text();
  expect(parse(await as("csv"), { columns: true })).toMatchObject([
    { id: "a", title: `'=HYPERLINK("x") <b>&`, published: "2020-01-02" },
  ]);
  const atom = await as("atom");
  expect(atom).not.toContain("<b>");
  expect(parseAtomFeed(atom).entries).toMatchObject([
    { title: { value: '=HYPERLINK("x") <b>&' }, links: [{ href: "https://a.org/?a=1&b=2" }] },
  ]);
});

test("with no token, only a public topic can be searched and described", async () => {
  const { api, platform } = await searching({ a: "oil" });
  const get = (path) => createApp(platform).request(`/api/topics/t/${path}`);
  const statuses = () =>
    Promise.all(["search?q=oil", "completions?q=o", "about"].map(async (path) => (await get(path)).status));
  expect(await statuses()).toEqual([401, 401, 401]);
  await api.call("POST /api/topics", { body: { name: "t", title: "Tankers", public: true } });
  expect(await statuses()).toEqual([200, 200, 200]);
  expect(await (await get("about")).json()).toEqual({ name: "t", title: "Tankers", description: "", pages: 1 });
});

test("a saved search finds the pages stored since a time that have all its words", async () => {
  const { platform, topic } = await searching([
    { id: "old", text: "oil spill", storedAt: 1000 },
    { id: "new", text: "an oil spill", storedAt: 1001 },
    { id: "partial", text: "oil", storedAt: 1002 },
  ]);
  expect(await findStoredAfter(platform, topic, "the oil spill", 1000, 10)).toMatchObject({
    total: 1,
    hits: [{ id: "new" }],
  });
});

test("a crawled page has a summary, and a stored copy whose scripts cannot run", async () => {
  const sentence = "Oil tankers carry crude from the Gulf to Rotterdam.";
  const site = await serveSite({ "/": `${html("Tankers", sentence)}<script>steal()</script>` });
  const { api, platform } = startVortal();
  await crawlToEnd(api, { name: "t", seeds: [site.url], public: true });
  const [{ id, hasCopy, summary }] = (await searchFor(api, "t", "oil", { with: "summaries" })).hits;
  expect({ hasCopy, summary }).toEqual({ hasCopy: true, summary: sentence });
  const copy = await api.request("GET /api/topics/{topic}/copy", { params, query: { id } });
  expect(copy.headers.get("content-security-policy")).toContain("sandbox");
  const body = await copy.text();
  expect(body).toContain(sentence);
  expect(body).not.toContain("steal");
  expect((await createApp(platform).request(`/api/topics/t/copy?id=${id}`)).status).toBe(401);
});
