import { expect, test } from "vitest";
import { LinkModel } from "../../../shared/crawl/links/model.ts";
import { pageFeaturesOf } from "../../../shared/crawl/links/page-features.ts";
import { parseHtml } from "../../../shared/page/read.ts";

const SITE = "http://site.test";
const SHIPS = "<p>The tanker carried crude oil as cargo. Her crew berthed the vessel in the harbour at high tide.</p>";
const SOUP = "<p>Fry the onions and garlic in butter. Simmer the broth, then season the soup with pepper.</p>";

const link = (path: string, text = "more") => `<p><a href="${path}">${text}</a></p>`;

async function modelOf(terms) {
  const topic = { defining: [], positive: [], negative: [], senses: {}, ...terms };
  const model = new LinkModel(topic);
  const read = async (html: string, path = "/") =>
    JSON.parse(JSON.stringify(pageFeaturesOf(parseHtml(html, SITE + path))));
  const learn = async (path: string, html: string, score = 0) => {
    const example = { url: SITE + path, isSeed: path === "/", similarity: { score, defined: false } };
    return [...model.learn({ ...example, features: await read(html, path) }, () => true)];
  };
  const priority = (path: string) => model.priorityOf(SITE + path);
  const expectAhead = (first: string, second: string) =>
    expect(priority(first)).toBeGreaterThan(1.2 * priority(second));
  return { model, read, learn, priority, expectAhead };
}

test("an ostrich is a bird, though no page has said so", async () => {
  const { learn, expectAhead } = await modelOf({ positive: ["birds"] });
  await learn("/", link("/1", "Trombone") + link("/2", "Ostrich") + link("/3", "Zanzibar ostriches"));

  expectAhead("/2", "/1");
  expectAhead("/3", "/1");
});

test("the sense chosen for a term decides what is a kind of it", async () => {
  const links = link("/1", "Derrick") + link("/2", "Whooping crane");
  const machines = await modelOf({ positive: ["crane"], senses: { crane: ["crane%1:06:00::"] } });
  const birds = await modelOf({ positive: ["crane"], senses: { crane: ["crane%1:05:00::"] } });
  for (const { learn } of [machines, birds]) await learn("/", links);

  expect(machines.priority("/1")).toBeGreaterThan(birds.priority("/1"));
  expect(birds.priority("/2")).toBeGreaterThan(machines.priority("/2"));
});

test("where anchors say nothing, the words around them and in the URL decide", async () => {
  const { learn, expectAhead } = await modelOf({ positive: ["tanker"] });
  await learn("/", SHIPS, 0.6);
  const around = `<p>Fry onions: <a href="/1">more</a></p><p>A tanker's cargo: <a href="/2">more</a></p>`;
  await learn("/list", around + link("/pea-soup.html") + link("/oil-tankers.html"));

  expectAhead("/2", "/1");
  expectAhead("/oil-tankers.html", "/pea-soup.html");
  expectAhead("/unseen/oil%20tanker/", "/unseen/pea%20soup/");
});

test("a negative term in an anchor holds its link back", async () => {
  const { learn, expectAhead } = await modelOf({ positive: ["shipping"], negative: ["FedEx"] });
  await learn("/", SHIPS + link("/1", "FedEx shipping") + link("/2", "Maersk shipping"), 0.6);

  expectAhead("/2", "/1");
});

test("a link in every page's menu gains nothing by it", async () => {
  const { learn, expectAhead } = await modelOf({ positive: ["tanker"] });
  const menu = `<nav>${link("/1", "Zyx")}</nav>`;
  await learn("/", menu + SHIPS + link("/2", "Zyx"), 0.6);
  for (const path of ["/a", "/b", "/c"]) await learn(path, menu + SHIPS, 0.6);

  expectAhead("/2", "/1");
});

test("links from pages like the seed go first, though no page holds a term", async () => {
  const { model, read, learn, expectAhead } = await modelOf({ positive: ["maritime studies"] });
  await learn("/", SHIPS);
  await learn("/a", SOUP + link("/1"));
  await learn("/b", SHIPS + link("/2"));

  expectAhead("/2", "/1");
  expect(model.resemblance(await read(SHIPS))).toBeGreaterThan(0.5);
  expect(model.resemblance(await read(SOUP))).toBeLessThan(0.2);
});

test("waiting links are scored again once their folder has shown what it holds", async () => {
  const { learn, expectAhead } = await modelOf({ positive: ["tanker"] });
  await learn("/", SHIPS + link("/x/9") + link("/y/9"), 0.6);
  const changed: string[] = [];
  for (const page of [1, 2, 3]) {
    changed.push(...(await learn(`/x/${page}`, SOUP)), ...(await learn(`/y/${page}`, SHIPS, 0.6)));
  }

  expectAhead("/y/9", "/x/9");
  expect(changed).toContain(`${SITE}/x/9`);
});

test("pages that lead away step by step do not move the topic", async () => {
  const { model, read, learn } = await modelOf({ positive: ["tanker"] });
  await learn("/", SHIPS, 0.6);
  for (let page = 0; page < 30; page++) await learn(`/${page}`, SHIPS + SOUP, 0.5);

  expect(model.resemblance(await read(SOUP))).toBeLessThan(0.1);
});

test("when the seed is only a portal, pages that fit the terms become the examples", async () => {
  const { model, read, learn } = await modelOf({ positive: ["VLCC"] });
  await learn("/", "<p>Welcome to the directory of everything.</p>");
  expect(model.resemblance(await read(SHIPS))).toBeLessThan(0.2);
  await learn("/a", `${SHIPS} VLCC`, 0.7);

  expect(model.resemblance(await read(SHIPS))).toBeGreaterThan(0.5);
});

test("a redirect keeps its link's priority", async () => {
  const { model, learn, priority } = await modelOf({ positive: ["tanker"] });
  await learn("/", SHIPS + link("/1", "tanker"), 0.6);
  const before = priority("/1");
  model.redirect(`${SITE}/1`, `${SITE}/2`);

  expect(priority("/2")).toBe(before);
  expect(priority("/1")).toBeLessThan(before);
});

test("the same examples give the same priorities, from 0 to 1, whatever is asked in between", async () => {
  const [asked, replayed] = [await modelOf({ positive: ["tanker"] }), await modelOf({ positive: ["tanker"] })];
  const pages = [SHIPS, SOUP, "", "<p>油轮 42</p>"];
  const paths = Array.from({ length: 40 }, (_, at) => (at === 0 ? "/" : `/${at % 3}/%E0%${at}`));
  for (const [at, path] of paths.slice(0, 20).entries()) {
    const html = pages[at % 4] + link(paths[at + 20], "cargo") + link(paths[39 - at]);
    expect(await asked.learn(path, html, (at % 5) / 4)).toEqual(await replayed.learn(path, html, (at % 5) / 4));
    paths.forEach(asked.priority);
  }

  expect(paths.map(asked.priority)).toEqual(paths.map(replayed.priority));
  expect(paths.map(asked.priority).filter((priority) => !(priority > 0 && priority < 1))).toEqual([]);
});
