import fc from "fast-check";
import { expect, test } from "vitest";
import { findStoredAfter } from "../../shared/search/fresh.ts";
import { TWO_TYPOS, typoCost } from "../../shared/search/spelling/typos.ts";
import { searching, store } from "./support.ts";

const MANUAL = {
  vacuum: "VACUUM reclaims storage. Run vacuum often, or let the autovacuum daemon do it.",
  settings: "Configuration: set autovacuum_naptime and core.autocrlf. The flag vaccuum is an old alias.",
  stats: "The view pg_stat_activity shows each session, and pg_stat_archiver the archive. Access is limited.",
  index: "Use CREATE INDEX to create indexes. An industry needs no index, nor does an indent.",
  api: "PyObject_SetItem stores an item, as os.path.join joins paths. The WH-1000XM4 is a berry.",
};

test.each([
  ["vacum", "vacuum", ["vacuum"]],
  ["Reclaism storgae", "Reclaims storage", ["vacuum"]],
  ["DAEMMON", "DAEMON", ["vacuum"]],
  ["confgiuraton", "configuration", ["settings"]],
  ["pg_stat_actvity", "pg_stat_activity", ["stats"]],
  ["pg_sta_activity", "pg_stat_activity", ["stats"]],
  ["core.autoclrf", "core.autocrlf", ["settings"]],
  ["PyObject_StItem", "PyObject_SetItem", ["api"]],
  ["path.jion", "path.join", ["api"]],
  ["sesion -site:sesion.org -sesion", "session -site:sesion.org -sesion", ["stats"]],
  ["autovac", "autovac*", ["settings", "vacuum"]],
])("%s gives the results for %s, and says so", async (typed, meant, ids) => {
  const { search, found } = await searching(MANUAL);
  expect((await search(typed)).corrected).toBe(meant);
  expect(await found(typed)).toEqual(ids);
});

test("a word stays as typed on request, in quotes or after a plus, and the correction is only offered", async () => {
  const { search } = await searching(MANUAL);
  for (const results of [await search("vacum", { exact: true }), await search('"vacum"'), await search("+vacum")]) {
    expect(results).toMatchObject({ total: 0, didYouMean: expect.stringContaining("vacuum") });
    expect(results.corrected).toBeUndefined();
  }
});

test("a rare word, another model number, a real word and nonsense are not corrected", async () => {
  const { search, found } = await searching(MANUAL);
  expect(await found("vaccuum")).toEqual(["settings"]);
  for (const q of ["WH-1000XM5", "ferry", "xqzvvk", "foo_bar_qux", "rnu"]) {
    const { total, corrected } = await search(q);
    expect({ q, total, corrected }).toEqual({ q, total: 0, corrected: undefined });
  }
  expect((await search("ferry")).didYouMean).toBe("berry");
});

test("a typo is not corrected to a word of a deleted page", async () => {
  const { search, platform } = await searching({ a: "secret secret secret", b: "sacrat", c: "other" });
  expect((await search("secrat")).corrected).toBe("secret");
  await store(platform, "t", [], [{ id: "a", remove: true }]);
  expect(await search("secrat")).toMatchObject({ corrected: "sacrat", hits: [{ id: "b" }] });
});

test("a saved search and a feed are never corrected, but take a prefix", async () => {
  const { platform, topic, api } = await searching(MANUAL);
  expect((await findStoredAfter(platform, topic, "vacum", 0, 10)).total).toBe(0);
  expect((await findStoredAfter(platform, topic, "autovac*", 0, 10)).total).toBe(2);
  const query = { q: "vacum", format: "atom" };
  const feed = await api.request("GET /api/topics/{topic}/search", { params: { topic: "t" }, query });
  expect(await feed.text()).not.toContain("<entry>");
});

test("a star finds every word or name that starts so, also in a phrase and after a minus", async () => {
  const { found, search } = await searching(MANUAL);
  expect(await found("autovac*")).toEqual(["settings", "vacuum"]);
  expect(await found("configurati*")).toEqual(["settings"]);
  expect(await found("pg_stat_a*")).toEqual(["stats"]);
  expect(await found("pg_stat_*")).toEqual(["stats"]);
  expect(await found('"create ind*"')).toEqual(["index"]);
  expect(await found('"create indu*"')).toEqual([]);
  expect(await found("autovac* -reclai*")).toEqual(["settings"]);
  expect(await found("daem* OR sess*")).toEqual(["stats", "vacuum"]);
  expect(await found("zzz*")).toEqual([]);
  const [{ snippet, highlights }] = (await search("daem*")).hits;
  expect(highlights.map(([start, end]) => snippet.slice(start, end))).toEqual(["daemon"]);
});

test("while typing, a last word that no page has is a prefix", async () => {
  const { found } = await searching(MANUAL);
  for (const q of ["ses", "pg_stat_a", "pg_stat_act"]) expect(await found(q, { typing: true })).toEqual(["stats"]);
  expect(await found("ses ", { typing: true })).toEqual([]);
});

test("while typing, so is one that pages have, if only longer ones follow the word before it", async () => {
  const { search } = await searching({ a: "transaction isolation", b: "ISO dates", c: "the iso standard" });
  expect((await search("transaction iso", { typing: true })).corrected).toBe("transaction iso*");
  for (const q of ["iso", "the iso", "dates iso"])
    expect((await search(q, { typing: true })).corrected).toBeUndefined();
  expect((await search("transaction iso")).corrected).toBeUndefined();
});

test.each([
  ["pg_stat_a", ["pg_stat_activity", "pg_stat_archiver"]],
  ["pg_stat_", ["pg_stat_activity", "pg_stat_archiver"]],
  ["core.a", ["core.autocrlf"]],
  ["pyobject_s", ["PyObject_SetItem"]],
  ["path.jo", ["path.join"]],
  ["create ind", ["create index", "create indexes"]],
  ['-oil "the view pg_stat_a', ['-oil "the view pg_stat_activity']],
  ["title:daem", ["title:daemon"]],
  ["storage ind", []],
  ["lang:d", []],
])("%s is completed only to what pages have", async (q, completions) => {
  const { api } = await searching(MANUAL);
  const reply = await api.call("GET /api/topics/{topic}/completions", { params: { topic: "t" }, query: { q } });
  expect(reply.completions).toEqual(completions);
});

test("any one changed, added, dropped or swapped letter is within reach", () => {
  const word = fc.stringMatching(/^[a-c]{3,8}$/);
  const property = fc.property(word, fc.nat(), fc.constantFrom("a", "b", "z"), (meant, place, letter) => {
    const at = place % (meant.length - 1);
    const [before, first, second, after] = [meant.slice(0, at), meant[at], meant[at + 1], meant.slice(at + 2)];
    for (const typo of [letter + second, letter + first + second, second, second + first]) {
      expect(typoCost(before + typo + after, meant, TWO_TYPOS)).toBeLessThan(2);
    }
  });
  fc.assert(property, { seed: 1 });
});
