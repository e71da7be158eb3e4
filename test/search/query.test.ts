import fc from "fast-check";
import { expect, test } from "vitest";
import { searching } from "./support.ts";

test("quotes, minus words and OR", async () => {
  const { found, ids } = await searching({
    a: "crude oil tanker",
    b: "oil for a crude lamp",
    c: "gas tanker",
    d: "ferry",
  });
  expect(await found('"crude oil"')).toEqual(["a"]);
  expect(await found("“crude oil”")).toEqual(["a"]);
  expect(await found('"crude oil')).toEqual(["a"]);
  expect(await found("crude -tanker")).toEqual(["b"]);
  expect(await found("crude NOT tanker")).toEqual(["b"]);
  expect(await found('oil -"crude lamp"')).toEqual(["a"]);
  expect(await found('"crude oil" OR "gas tanker"')).toEqual(["a", "c"]);
  expect((await ids("lamp OR gas tanker"))[0]).toBe("c");
  expect(await found("-oil")).toEqual(["c", "d"]);
});

test("a stop word alone finds pages, but beside other words it does not", async () => {
  const { found } = await searching({ a: "the ship", b: "the dock", c: "to be or not to be" });
  expect(await found("the")).toEqual(["a", "b"]);
  expect(await found("the ship")).toEqual(["a"]);
  expect(await found("to be or not to be")).toEqual(["c"]);
});

test("site, type, title and dates narrow a query, or are one by themselves", async () => {
  const { found } = await searching([
    {
      id: "a",
      url: "https://www.ports.org/a",
      title: "Oil prices",
      text: "ship",
      type: "news",
      published: "2020-03-01",
    },
    { id: "b", url: "https://shop.ports.org/b", text: "ship oil prices", type: "shop", published: "2021-12-31" },
    { id: "c", url: "https://airports.org/c", title: "Prices of oil", text: "ship" },
  ]);
  expect(await found("ship site:ports.org")).toEqual(["a", "b"]);
  expect(await found("SITE:https://www.Ports.org/")).toEqual(["a", "b"]);
  expect(await found("ship -site:ports.org")).toEqual(["c"]);
  expect(await found("ship site:shop.ports.org OR site:airports.org")).toEqual(["b", "c"]);
  expect(await found("ship type:News")).toEqual(["a"]);
  expect(await found("title:oil")).toEqual(["a", "c"]);
  expect(await found('title:"oil prices"')).toEqual(["a"]);
  expect(await found("ship after:2020-03-02")).toEqual(["b"]);
  expect(await found("ship after:2020/3/1 before:2021")).toEqual(["a"]);
  expect(await found("ship date:2020-04..2021")).toEqual(["b"]);
  expect(await found("date:..2020")).toEqual(["a"]);
  expect(await found("after:oil")).toEqual(["a", "b", "c"]);
});

test("words are found however they are cased, accented or inflected", async () => {
  const { found } = await searching({ a: "Les cafés de la Straße", b: "shipping", c: "Москва" });
  expect(await found("CAFE strasse")).toEqual(["a"]);
  expect(await found("ships")).toEqual(["b"]);
  expect(await found("москва")).toEqual(["c"]);
});

test("names from code and model numbers are single words", async () => {
  const { found } = await searching({
    plus: "C++ templates",
    plain: "C pointers",
    dump: "run pg_dump --clean nightly",
    apart: "dump the pg logs",
    dashed: "Sony WH-1000XM4",
    joined: "Sony WH1000XM4",
    older: "Sony WH-1000XM3",
  });
  expect(await found("c++")).toEqual(["plus"]);
  expect(await found("c")).toEqual(["plain"]);
  expect(await found("pg_dump")).toEqual(["dump"]);
  expect(await found("--clean")).toEqual(["dump"]);
  expect(await found("wh-1000xm4")).toEqual(["dashed", "joined"]);
  expect(await found("WH1000XM4")).toEqual(["dashed", "joined"]);
});

test("Chinese, Japanese and Korean pages are found by their words", async () => {
  const { found, search } = await searching({
    tokyo: "東京は日本の首都です",
    kyoto: "京都の東にある寺",
    chinese: "使用apt安装新的软件",
    korean: "서울은 한국의 수도이다",
  });
  expect(await found("東京")).toEqual(["tokyo"]);
  expect(await found("如何安装软件")).toEqual(["chinese"]);
  expect(await found("apt")).toEqual(["chinese"]);
  expect(await found("서울")).toEqual(["korean"]);
  expect((await search("首都")).hits[0].highlights).toEqual([[6, 8]]);
});

test("no query is a syntax error", async () => {
  const { search } = await searching([{ id: "a", url: "https://a.org/", title: "oil", text: "oil ship 東京 the" }]);
  const piece = fc.oneof(
    fc.constantFrom(
      ...'" " - + OR AND NOT | ( ) * \\ : .. site: type: title: date: after: before: 2020 -13 oil the 東 c++ a1b2'.split(
        " ",
      ),
    ),
    fc.constant(" "),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const options = fc.record({ plain: fc.boolean(), sort: fc.constantFrom("best", "newest") });
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 14, size: "max" }), options, async (pieces, query) => {
    const { total, hits } = await search(pieces.join(""), { ...query, with: "explain,counts,clusters" });
    expect(hits).toHaveLength(total);
    for (const { score } of hits) expect(score).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
});

test("site: with a path keeps to that part of the site", async () => {
  const paths = ["/docs", "/docs/", "/docs/Intro.html", "/docs/für/x", "/docs-old/a", "/blog/docs/a", "/blog?p=1"];
  const urls = [...paths.map((path) => `https://www.example.org${path}`), "https://other.org/docs/a"];
  const { found } = await searching(urls.map((url) => ({ id: url.replace(/^.*example.org/, ""), url, text: "oil" })));
  const docs = paths.slice(0, 4);
  for (const site of ["example.org/docs/", "https://Example.org/DOCS", "example.org/docs/*"]) {
    expect(await found(`oil site:${site}`)).toEqual(docs);
  }
  expect(await found("site:example.org/docs/intro")).toEqual(["/docs/Intro.html"]);
  expect(await found("site:example.org/docs/für")).toEqual(["/docs/für/x"]);
  expect(await found("site:example.org/docs-*")).toEqual(["/docs-old/a"]);
  expect(await found("site:example.org -site:example.org/docs -site:example.org/blog")).toEqual(["/docs-old/a"]);
  expect(await found("site:example.org/blog?p=1 site:other.org/docs")).toEqual(["/blog?p=1", urls.at(-1)]);
});
