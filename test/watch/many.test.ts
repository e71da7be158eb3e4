import { expect, test } from "vitest";
import { nameFromUrl } from "../../shared/monitor/names.ts";
import { html, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";

async function withPages() {
  const { api } = startVortal();
  const { url } = await serveSite({ "*": html("Page", "Some words") });
  const add = async (paths: string[], settings = {}) =>
    (await api.call("POST /api/watch-urls", { body: { urls: paths.map((path) => url + path), ...settings } })).watches;
  const act = (body) => api.call("POST /api/watch-actions", { body });
  const listed = async (tag?: string) => (await api.call("GET /api/watches", { query: { tag } })).watches;
  return { api, add, act, listed };
}

test.each([
  ["https://www.example.org/", "example.org"],
  ["https://ann:secret@example.org/blog/index.html?key=secret", "example.org-blog"],
  ["https://example.org/wiki/%E9%A6%99%E6%B8%AF", "example.org-wiki-香港"],
  [`https://example.org/a/b/${"long-".repeat(30)}`, "example.org-b-long-long-long-long-long-long-long"],
])("%s is named %s", (url, name) => expect(nameFromUrl(url)).toBe(name));

test("addresses get names of their own, and one that is added again is changed, not doubled", async () => {
  const { add, listed } = await withPages();
  const names = (await add(["/news?p=1", "/news?p=2", "/news?p=1"], { tags: "Ports" })).map(({ name }) => name);
  expect(names).toEqual(["127.0.0.1-news", "127.0.0.1-news-2"]);
  expect(await add(["/news?p=2"], { every: "5m", tags: "asia" })).toMatchObject([
    { name: names[1], schedule: "every 5m", tags: ["ports", "asia"] },
  ]);
  expect(await add(["/news?p=2"], { css: "p" })).toMatchObject([{ name: "127.0.0.1-news-3" }]);
  await expect(add(["/other"], { name: names[0] })).rejects.toThrow(/Another watch is named/);
  expect(await listed()).toHaveLength(3);
});

test("watches are tagged, paused, checked, resumed and removed by a tag or by their names", async () => {
  const { api, add, act, listed } = await withPages();
  const [a, b, c] = (await add(["/a", "/b", "/c"], { tags: "old" })).map(({ name }) => name);
  await act({ action: "tag", names: [a, b], add: "Ports", remove: "old" });
  expect((await listed("PORTS")).map(({ name, tags }) => [name, tags])).toEqual([
    [a, ["ports"]],
    [b, ["ports"]],
  ]);
  await act({ action: "pause", tag: "ports" });
  await act({ action: "resume", names: [b] });
  expect((await listed()).map(({ paused }) => paused)).toEqual([true, false, false]);
  const checked = await collect(api.results(await api.call("POST /api/watch-checks", { body: { tag: "ports" } })));
  expect(checked).toMatchObject([{ name: b, state: "ok" }]);
  expect((await act({ action: "tag", tag: "old", remove: "old" })).watches).toMatchObject([{ name: c, tags: [] }]);

  for (const typo of [{ names: [a, "nothing"] }, { names: [a], tag: "prots" }, {}])
    await expect(act({ action: "remove", ...typo })).rejects.toThrow(/no watch|Name the watches/i);
  await act({ action: "remove", tag: "ports" });
  expect(await listed()).toMatchObject([{ name: c }]);
});
