import { expect, test } from "vitest";
import { seedsJob } from "../../shared/providers/jobs.ts";
import { literal } from "../../shared/providers/query.ts";
import { findSeeds, forgetSeeds } from "../../shared/providers/seeds.ts";
import { QUERY_BUDGET } from "../../shared/providers/walk.ts";
import { DAY } from "../../shared/text/duration.ts";
import { serveProvider } from "../support/providers.ts";
import { reply } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

const abc = { defining: ["A"], positive: ["B", "C", "a"], negative: [] };
const numbered = (count) => ({
  defining: [],
  positive: Array.from({ length: count }, (_, n) => `t${n}`),
  negative: [],
});
const onePage = (query) => [{ url: `https://example.org/${query.replaceAll(" ", "")}`, title: query }];

test("combinations are asked in the paper's order, with minus words", async () => {
  const { queries } = await serveProvider("wikipedia", () => []);
  const found = await findSeeds(startVortal().platform, "t", { ...abc, negative: ["Fed Ex"] }, 10);
  expect(queries).toEqual(["A B C", "A B", "A C", "B C", "A", "B", "C"].map((terms) => `${terms} -"Fed Ex"`));
  expect(found).toEqual({ urls: [], done: true });
});

test("empty replies lead quickly from 30 terms to a few", async () => {
  const { queries } = await serveProvider("brave", (query) => (query.split(" ").length <= 3 ? onePage(query) : []));
  expect((await findSeeds(startVortal().platform, "t", numbered(30), 1)).urls).toEqual(["https://example.org/t0t1t2"]);
  expect(queries.map((query) => query.split(" ").length)).toEqual([30, 29, 29, 29, 14, 14, 14, 7, 7, 7, 3]);
});

test("a thousand terms of each kind give queries that the provider takes", async () => {
  const { queries } = await serveProvider("brave", onePage);
  const terms = { ...numbered(1000), negative: numbered(1000).positive.map((term) => `no ${term}`) };
  expect((await findSeeds(startVortal().platform, "t", terms, 1)).urls).toHaveLength(1);
  expect(queries).toEqual([expect.stringMatching(/^t0 t1 .* -"no t0"/)]);
});

test("the place and the budget survive a restart, and the budget renews after a day", async () => {
  const { queries } = await serveProvider("brave", onePage);
  const first = startVortal();
  expect(await findSeeds(first.platform, "t", numbered(20), 5)).toMatchObject({ done: false });
  await first.runtime.close();
  const { platform } = startVortal({}, first.folder);
  const { urls, done } = await findSeeds(platform, "t", numbered(20), 1000);
  expect([urls.length, done, queries.length, new Set(queries).size]).toEqual([100, true, QUERY_BUDGET, QUERY_BUDGET]);
  const tomorrow = { ...platform, now: () => Date.now() + DAY };
  expect((await findSeeds(tomorrow, "t", numbered(20), 1)).urls).toHaveLength(101);
  await forgetSeeds(platform, "t");
  expect((await findSeeds(platform, "t", numbered(20), 1)).urls).toHaveLength(1);
});

test("a fault keeps the place, and one that lasts is an error", async () => {
  let down = true;
  const { queries } = await serveProvider("brave", (query) => (down ? reply(500) : onePage(query)));
  const { platform } = startVortal();
  for (const _ of [1, 2]) expect((await findSeeds(platform, "t", abc, 1)).retryAt).toBeGreaterThan(Date.now());
  expect((await findSeeds(platform, "t", abc, 1)).error).toMatch(/HTTP 500/);
  down = false;
  expect((await findSeeds(platform, "t", abc, 1)).urls).toEqual(["https://example.org/ABC"]);
  expect(new Set(queries)).toEqual(new Set(["A B C"]));
});

test("a draft gets Wikipedia's articles over several pages, and what they cite", async () => {
  const cites = ["https://doi.org/10.1/x", "//example.org/tankers", "ftp://example.org/old"];
  const articles = Array.from({ length: 30 }, (_, n) => ({ url: "", title: `T${n}`, cites: n === 0 ? cites : [] }));
  const { url } = await serveProvider("wikipedia", () => articles);
  const { api } = startVortal();
  const body = { topic: { Positive: "oil, dead weight" }, limit: 12 };
  const seeds = await collect(api.results(await api.call("POST /api/seeds", { body })));
  expect(seeds.slice(9).map((seed) => seed.url)).toEqual([
    `${url}/wiki/T9`,
    "https://example.org/tankers",
    `${url}/wiki/T10`,
  ]);
  expect(seeds[0].query).toBe('oil "dead weight"');
  await expect(api.call("POST /api/seeds", { body: { topic: {} } })).rejects.toThrow(/from a description, or/);
});

test("a term is never read as an operator", () => {
  const terms = ["Öl", "OR", "-x", "insource:/a/", 'a" !g "b', "C++"];
  expect(terms.map(literal)).toEqual(["Öl", '"OR"', '"-x"', '"insource:/a/"', '"a g b"', '"C++"']);
});

test("a topic that has only a description is searched for by its phrases", async () => {
  const { queries } = await serveProvider("brave", onePage);
  const topic = { defining: [], positive: [], negative: [], description: "News about birds of prey, except owls" };
  expect((await findSeeds(startVortal().platform, "t", topic, 1)).urls).toHaveLength(1);
  expect(queries).toEqual(['"birds of prey" -owls']);
});

test("a rate limit that lasts is an error, and one that passes is waited out", async () => {
  let limits = 4;
  const limited = reply(429, { "retry-after": "0" });
  await serveProvider("searxng", (query) => (limits-- > 0 ? limited : onePage(query)));
  const { api } = startVortal();
  const propose = async () =>
    collect(api.results(await api.call("POST /api/seeds", { body: { topic: abc, limit: 1 } })));
  expect(await propose()).toMatchObject([{ url: "https://example.org/ABC" }]);

  limits = Infinity;
  expect(await propose()).toEqual([{ error: expect.stringContaining("HTTP 429") }]);
});

test("Wikipedia's wait of 39 seconds is kept, and SearXNG's limiter gets the headers that it wants", async () => {
  await serveProvider("wikipedia", () => reply(429, { "retry-after": "39" }));
  const { platform } = startVortal();
  const stopped = { ...platform, process: { ...platform.process, stopping: AbortSignal.abort() } };
  expect(await seedsJob.step({ terms: abc, limit: 1 }, stopped, undefined, "")).toMatchObject({
    results: [],
    next: {},
  });

  const { requests } = await serveProvider("searxng", onePage);
  await findSeeds(startVortal().platform, "t", abc, 1);
  expect(requests[0].headers).toMatchObject({
    accept: expect.stringContaining("text/html"),
    "accept-encoding": expect.stringContaining("gzip"),
    "accept-language": expect.any(String),
  });
});
