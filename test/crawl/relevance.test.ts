import { expect, test } from "vitest";
import { backup } from "../../shared/topic/backup.ts";
import { topicSchema } from "../../shared/topic/definition.ts";
import { getTopic, saveTopic } from "../../shared/topic/store.ts";
import { upgrade } from "../../shared/topic/upgrade.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, searchFor, settle, startVortal } from "../support/vortal.ts";

const BIRDS = {
  "/heron": html("Heron", "Its plumage is grey, its beak long and its wings broad. It lays eggs in a nest of twigs."),
  "/wren": html("Wren", "Brown plumage, a thin beak and short wings. The male weaves a nest for the eggs."),
  "/puffin": html("Puffin", "A bright beak above black plumage. Stubby wings carry it to its nest and eggs."),
};
const OTHERS = {
  "/soup": html("Soup", "Simmer lentils with onions and thyme, and season the broth."),
  "/chess": html("Chess", "A gambit gives up a pawn to open lines for the bishop."),
};
const home = (...sites: object[]) => html("Welcome", "Our pages.", sites.flatMap(Object.keys));

async function crawled(pages: object, definition: (url: string) => object) {
  const site = await serveSite({ ...pages });
  // With few commits, a revision meets pages that were only just fetched.
  const { api, platform, logged } = startVortal({ gatherMs: 500 });
  const topic = { name: "t", ...definition(site.url) };
  const status = await crawlToEnd(api, topic);
  expect(logged).toEqual([]);
  const params = { topic: "t" };
  const ask = async (route, body) => collect(api.results(await api.call(route, { params, body })));
  return {
    ...{ site, api, platform, topic, status },
    async kept(q = "") {
      await settle(platform);
      return (await searchFor(api, "t", q, { limit: 50, sort: "newest" })).hits.map(({ id }) =>
        id.replace(site.url, ""),
      );
    },
    why: async (path: string) => (await ask("POST /api/topics/{topic}/why", { url: site.url + path }))[0],
    review: (limit: number) => ask("POST /api/topics/{topic}/review", { limit }),
    mark: (id: string, onTopic: boolean) =>
      api.call("POST /api/topics/{topic}/marks", { params, body: { id, onTopic } }),
  };
}

const birds = () =>
  crawled({ "/": home(BIRDS, OTHERS), ...BIRDS, ...OTHERS, "/old": reply(301, { location: "/heron" }) }, (url) => ({
    positive: ["ornithology"],
    seeds: [url, `${url}/old`],
  }));

test("an example seed is on topic with none of the terms, and so are pages like it, but not the home page", async () => {
  const { kept } = await birds();
  expect((await kept()).sort()).toEqual(Object.keys(BIRDS).sort());
});

test("a table of contents given as a seed is only a place to start", async () => {
  const contents = `<title>Contents</title><ul><li><a href="/soup">Lentil soup</a><li><a href="/wren">The wren</a></ul>`;
  const { kept } = await crawled({ "/contents": contents, ...BIRDS, ...OTHERS }, (url) => ({
    defining: ["plumage"],
    seeds: [`${url}/contents`],
  }));
  expect(await kept()).toEqual(["/wren"]);
});

test("a page that was read before the example is admitted in the end, counted, and followed, with no second fetch", async () => {
  const pages = {
    "/": html("Welcome", "Our pages.", ["/wren"]),
    ...BIRDS,
    "/wren": `${BIRDS["/wren"]}<a href="/puffin">more</a>`,
  };
  const late = (_, response) =>
    setTimeout(() => reply(200, { "content-type": "text/html" }, BIRDS["/heron"])(_, response), 1000);
  const other = await serveSite({ "/heron": late }, "127.0.0.2");
  const { kept, status, site } = await crawled(pages, (url) => ({
    positive: ["ornithology"],
    seeds: [url, `${other.url}/heron`],
    crawl: { overshoot: 1 },
  }));

  expect((await kept()).sort()).toEqual(["/puffin", "/wren", `${other.url}/heron`]);
  expect(status).toMatchObject({ fetched: 4, indexed: 3, skipped: { "off-topic": { count: 1 } } });
  expect(site.paths()).toEqual(["/", "/wren", "/puffin"]);
});

test("a seed that is added after a crawl has ended is fetched by the next, and is an example", async () => {
  const { kept, api, topic, site } = await crawled({ "/": home(OTHERS), ...BIRDS, ...OTHERS }, (url) => ({
    positive: ["ornithology"],
    seeds: [url],
  }));
  expect(await crawlToEnd(api, { ...topic, seeds: [site.url, `${site.url}/heron`] })).toMatchObject({ fetched: 1 });
  expect(await kept()).toEqual(["/heron"]);
});

test("a defining term in passing admits a page, which ranks low, and the term is pointed out", async () => {
  const filler = (word: string) => Array.from({ length: 400 }, (_, i) => `${word}${"abcdefgh"[i % 8]}`).join(" ");
  const passing = Object.fromEntries(
    "soup chess glue comet violin rose"
      .split(" ")
      .map((word) => [`/${word}`, html(word, `${filler(word)} and a beak.`)]),
  );
  const { kept, status, why } = await crawled({ "/": home(BIRDS, passing), ...BIRDS, ...passing }, (url) => ({
    defining: ["beak", "plumage"],
    seeds: [url, `${url}/heron`],
  }));

  expect(await kept()).toHaveLength(9);
  const [passed, full] = [(await why("/soup")).grounds, (await why("/wren")).grounds];
  expect(passed.decidedBy).toBe("defining-term");
  expect(passed.relevance).toBeLessThan(0.2);
  expect(full.relevance).toBeGreaterThan(0.5);
  expect(status.looseTerms).toMatchObject([{ term: "beak", pages: 9, unlike: 6 }]);
});

test("negative terms keep out a page that is like the examples", async () => {
  const roast = html(
    "Roast duck",
    "Recipe: pluck the plumage, cut off beak and wings, and roast it with eggs. A recipe to roast.",
  );
  const { kept } = await crawled({ "/": home(BIRDS, { "/roast": roast }), ...BIRDS, "/roast": roast }, (url) => ({
    positive: ["ornithology"],
    negative: ["recipe", "roast"],
    seeds: [url, `${url}/heron`],
  }));
  expect((await kept()).sort()).toEqual(Object.keys(BIRDS).sort());
});

test("why gives the score, the threshold, the terms found and the nearest example", async () => {
  const { why, site } = await crawled({ "/": home(BIRDS, OTHERS), ...BIRDS, ...OTHERS }, (url) => ({
    positive: ["nest"],
    seeds: [url, `${url}/heron`, `${url}/chess`],
  }));
  expect((await why("/wren")).grounds).toMatchObject({
    decidedBy: "score",
    threshold: 0.2,
    terms: [{ term: "nest", count: 1 }],
    nearest: { url: `${site.url}/heron`, title: "Heron", kind: "seed" },
  });
  expect((await why("/heron")).grounds).toMatchObject({ decidedBy: "seed", relevance: 1 });
  expect((await why("/soup")).grounds.relevance).toBeLessThan(0.2);
});

test("a review offers pages on either side, never an example, and a page that was left out can be marked in", async () => {
  const { review, mark, kept, site, why } = await birds();
  const offered = async () =>
    (await review(10)).map(({ id, onTopic }) => `${id.replace(site.url, "")} ${onTopic}`).sort();
  expect(await offered()).toEqual(["/ false", "/chess false", "/puffin true", "/soup false", "/wren true"]);
  expect(await review(2)).toHaveLength(2);
  site.requests.length = 0;

  await mark(`${site.url}/soup`, true);

  expect(await kept("lentils")).toEqual(["/soup"]);
  expect(await offered()).not.toContain("/soup true");
  expect((await why("/soup")).grounds.decidedBy).toBe("mark");
  expect(site.requests).toEqual([]);
});

const DESCRIBED = { name: "t", description: "The plumage and nests of birds" };

test("a description alone makes a focused topic, unless it is said to be a site search", async () => {
  const { kept, api, topic } = await crawled({ "/": home(BIRDS, OTHERS), ...BIRDS, ...OTHERS }, (url) => ({
    ...DESCRIBED,
    seeds: [url],
  }));
  expect((await kept()).sort()).toEqual(Object.keys(BIRDS).sort());

  await api.call("POST /api/topics", { body: { ...topic, siteSearch: true } });
  expect(await kept()).toHaveLength(6);
});

test("a described site search of format 1 stays one, from its store or its backup, and when its file is run again", async () => {
  const [stored, restored] = [startVortal(), startVortal()];
  await saveTopic(stored.platform, topicSchema.parse(DESCRIBED));
  await upgrade(stored.platform);
  await backup.restore(restored.platform, [{ kind: "topic", definition: DESCRIBED, marks: [] }]);

  for (const { api } of [stored, restored])
    expect((await api.call("POST /api/topics", { body: DESCRIBED })).definition.siteSearch).toBe(true);
});

test("a topic that is focused by its description stays so through a backup", async () => {
  const [from, to] = [startVortal(), startVortal()];
  await from.api.call("POST /api/topics", { body: DESCRIBED });
  const { records } = await backup.export(from.platform, undefined);
  await backup.restore(to.platform, JSON.parse(JSON.stringify(records)));
  expect((await getTopic(to.platform, "t")).siteSearch).toBeUndefined();
});
