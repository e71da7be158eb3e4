import { expect, test } from "vitest";
import { serveApi } from "../support/vortal.ts";
import { searching, store } from "./support.ts";

const SHARED = { id: "https://a.org/both", url: "https://a.org/both", text: "oil in both topics" };
const many = (name: string, size: number) =>
  Array.from({ length: size }, (_, at) => ({ id: `${name}${at}`, text: `oil ${"filler ".repeat(at % 7)}` }));

async function twoTopics() {
  const vortal = await searching([
    ...many("t", 45),
    SHARED,
    { id: "ship", text: "oil tanker", published: "2020-01-01" },
  ]);
  await store(vortal.platform, "secret", [
    ...many("s", 8),
    SHARED,
    { id: "plan", text: "oil merger banker", published: "2024-01-01" },
  ]);
  const all = (q: string, query = {}) => vortal.api.call("GET /api/search", { query: { q, ...query } });
  return { ...vortal, all };
}

test("all topics give one list, in which each hit names its topic and a page stands once", async () => {
  const { all } = await twoTopics();
  expect((await all("oil merger")).hits[0]).toMatchObject({ topic: "secret", id: "plan" });
  expect((await all("oil tanker")).hits[0]).toMatchObject({ topic: "t", id: "ship" });
  expect((await all("oil", { sort: "newest", limit: 2 })).hits.map(({ id }) => id)).toEqual(["plan", "ship"]);
  expect(await all("oil", { with: "counts" })).toMatchObject({
    total: 56,
    sites: [{ name: "a.org", count: 1 }],
    topics: [
      { name: "t", count: 47 },
      { name: "secret", count: 10 },
    ],
  });
});

test.each(["best", "newest"])("pages of all topics sorted by %s neither repeat nor miss a hit", async (sort) => {
  const { all } = await twoTopics();
  const { hits } = await all("oil filler", { sort, limit: 100 });
  const paged = await Promise.all(
    [0, 1, 2, 3, 4, 5, 6, 7].map((at) => all("oil filler", { sort, limit: 7, offset: 7 * at })),
  );
  expect(hits).toHaveLength(56);
  expect(paged.flatMap((page) => page.hits)).toEqual(hits);
});

test("a word is corrected only if no topic has it", async () => {
  const { all } = await twoTopics();
  expect(await all("banker")).toMatchObject({ total: 1, hits: [{ id: "plan" }] });
  expect(await all("mergre")).toMatchObject({ corrected: "merger", hits: [{ id: "plan" }] });
});

test("a visitor learns nothing of a private topic, from hits, counts, corrections or completions", async () => {
  const { api, platform } = await twoTopics();
  const get = serveApi(platform);
  expect((await get("/api/search?q=oil")).status).toBe(401);
  await api.call("POST /api/topics", { body: { name: "t", public: true } });
  const paths = ["search?q=oil&limit=100&with=counts", "search?q=mergre", "search?q=merg*", "completions?q=merg"];
  for (const path of [...paths, "search?q=oil&limit=100&format=csv", "search?sort=newest&format=atom"]) {
    const reply = await get(`/api/${path}`);
    expect(reply.status).toBe(200);
    expect(await reply.text()).not.toMatch(/secret|merger/);
  }
  expect((await (await get("/api/search?q=oil")).json()).total).toBe(47);
  expect((await get("/api/search?q=oil", { headers: { authorization: "Bearer revoked" } })).status).toBe(401);
});
