import { expect, test } from "vitest";
import { fingerprintOf } from "../../shared/text/fingerprint.ts";
import { wordsOf } from "../../shared/text/words.ts";
import { searching } from "./support.ts";

const filler = (count: number, stem = "w") => Array.from({ length: count }, (_, at) => `${stem}${at}`).join(" ");
const many = <T>(count: number, make: (at: number) => T) => Array.from({ length: count }, (_, at) => make(at));

test("a word counts most in the title, then in a heading, the text and a menu", async () => {
  const { ids } = await searching([
    { id: "menu", title: "x", text: "y z", aside: "oil" },
    { id: "text", title: "x", text: "oil z" },
    { id: "heading", title: "x", text: "oil z", passages: [{ start: 0, heading: 3 }] },
    { id: "title", title: "oil", text: "y z", url: "https://example.org/" },
  ]);
  expect(await ids("oil")).toEqual(["title", "heading", "text", "menu"]);
});

test("of two like pages, the one more on topic comes first", async () => {
  const { ids } = await searching([0.2, 0.9, 0.5].map((relevance) => ({ id: `${relevance}`, text: "oil", relevance })));
  expect(await ids("oil")).toEqual(["0.9", "0.5", "0.2"]);
});

test("a page with every word of a short query comes before better pages with some", async () => {
  const { ids } = await searching([
    { id: "some", title: "VLCC", text: "VLCC VLCC VLCC" },
    { id: "all", text: `VLCC ${filler(300)} ship`, relevance: 0 },
    ...many(9, (at) => ({ id: `${at}`, text: "ship" })),
  ]);
  expect((await ids("vlcc ship")).slice(0, 2)).toEqual(["all", "some"]);
});

test("words that stand together beat the same words apart", async () => {
  const { ids } = await searching({
    apart: `nature ${filler(9)} picture`,
    near: `nature x picture ${filler(8)}`,
    together: `nature picture ${filler(9)}`,
  });
  expect(await ids("nature picture")).toEqual(["together", "near", "apart"]);
});

test("a question lifts the pages that resemble its best answers", async () => {
  const { ids } = await searching({
    answer: "heat flow in composite slabs by laplace transform and conduction",
    alike: "heat conduction with a laplace transform solution",
    unlike: "heat wave today",
  });
  expect(await ids("what is known of heat flow in composite slabs")).toEqual(["answer", "alike", "unlike"]);
  expect(await ids("heat flow")).toEqual(["answer", "unlike", "alike"]);
});

test("an explanation adds up to the score", async () => {
  const { search } = await searching([
    { id: "a", title: "Oil", text: "oil tanker crew pay", relevance: 0.5 },
    { id: "b", text: "tanker crew" },
  ]);
  for (const q of ["oil tanker", "what is the pay of an oil tanker crew", "-oil"]) {
    for (const { score, explanation } of (await search(q, { with: "explain" })).hits) {
      expect(explanation!.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(score);
    }
  }
  const [{ explanation }] = (await search("oil tanker", { with: "explain" })).hits;
  expect(explanation!.map(({ factor }) => factor)).toEqual(["word", "word", "nearness", "topic", "all words"]);
  expect(explanation![0].detail).toBe("oil: 2 times, in the title; in 1 of 2 pages");
});

test("newest first puts undated pages last, and needs no words", async () => {
  const { ids } = await searching([
    { id: "undated", text: "oil oil", storedAt: Date.now() },
    { id: "old", text: "oil oil", published: "1958-01-01" },
    { id: "new", text: "oil and gas", published: "2024-05-06" },
  ]);
  expect(await ids("oil", { sort: "newest" })).toEqual(["new", "old", "undated"]);
  expect(await ids("", { sort: "newest" })).toEqual(["new", "old", "undated"]);
  expect(await ids("")).toEqual([]);
});

const crowded = [
  ...many(80, (at) => ({ id: `big${at}`, url: `https://big.org/${at}`, text: `oil oil ship ${filler(at % 7)}` })),
  ...many(2, (at) => ({ id: `small${at}`, url: `https://small.org/${at}`, text: `oil ${filler(9)} ship` })),
  { id: "partial", url: "https://other.org/", text: "oil oil oil" },
];

test("one site does not fill the first page while others have good matches", async () => {
  const first = await (await searching(crowded)).ids("oil ship");
  expect(first.filter((id) => !id.startsWith("big")).sort()).toEqual(["small0", "small1"]);
});

test("pages of results neither repeat nor miss a hit", async () => {
  const { ids } = await searching(crowded);
  for (const [q, sort] of [["oil ship"], ["oil ship w1 w2 w3 w4"], ["oil", "newest"]]) {
    const paged = await Promise.all(many(12, (page) => ids(q, { sort, limit: 7, offset: 7 * page })));
    expect(paged.flat()).toEqual(await ids(q, { sort, limit: 100 }));
    expect(new Set(paged.flat()).size).toBe(crowded.length);
  }
});

test("near-duplicates give one result, and each is found by its own words", async () => {
  const texts = {
    first: `oil ${filler(400)} monday`,
    second: `oil ${filler(400)} friday`,
    other: `oil ${filler(50)} ${filler(350, "v")}`,
  };
  const { search, ids } = await searching(
    Object.entries(texts).map(([id, text]) => ({ id, text, fingerprint: fingerprintOf(wordsOf(text)) })),
  );
  expect(await search("oil", { limit: 1, with: "counts" })).toMatchObject({
    total: 2,
    estimated: false,
    types: [{ count: 2 }],
  });
  expect(await ids("monday")).toEqual(["first"]);
  expect(await ids("friday")).toEqual(["second"]);
  expect(await ids("", { like: "first" })).toEqual(["other"]);
});

test("a reply says how many near-duplicates it left out, and gives them all on request", async () => {
  const rates = many(28, (day) => {
    const text = `exchange rates ${filler(400)} euro ${10 + day}`;
    return { id: `day${day}`, text, fingerprint: fingerprintOf(wordsOf(text)) };
  });
  const { search, ids, api } = await searching([...rates, { id: "other", text: "rates of pay" }]);
  expect(await search("rates")).toMatchObject({ total: 2, omitted: 27, estimated: false });
  expect(await api.call("GET /api/search", { query: { q: "rates" } })).toMatchObject({ total: 2, omitted: 27 });
  expect((await search("pay")).omitted).toBeUndefined();
  const all = await search("rates", { duplicates: true, with: "counts" });
  expect([all.total, all.estimated, all.omitted, all.types![0].count]).toEqual([29, false, undefined, 29]);
  const paged = await Promise.all(many(3, (page) => ids("rates", { duplicates: true, offset: 10 * page })));
  expect(new Set(paged.flat()).size).toBe(29);
});

test("a total that was not counted says so", async () => {
  const { search } = await searching(
    many(16_000, (at) => ({ id: `${at}`, text: `${at % 3 ? "oil" : ""} ${at % 4 ? "ship" : ""}` })),
  );
  expect(await search("ship")).toMatchObject({ total: 12_000, estimated: false });
  const { total, estimated } = await search("oil ship");
  expect(estimated).toBe(true);
  expect(total / 16_000).toBeCloseTo(11 / 12);
});
