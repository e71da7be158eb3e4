import fc from "fast-check";
import { expect, test } from "vitest";
import { listDocuments, readManifest } from "../../shared/index/reader.ts";
import { openTopic } from "../../shared/search/open.ts";
import { parseQuery } from "../../shared/search/query/parse.ts";
import { best, everyMatch } from "../../shared/search/ranking/best.ts";
import { planOf, scoreOf } from "../../shared/search/ranking/plan.ts";
import { rank } from "../../shared/search/ranking/rank.ts";
import { type Page, store } from "../search/support.ts";
import { searchFor, startVortal } from "../support/vortal.ts";

const WORDS = ["oil", "ship", "port", "crew", "dock", "keel", "mast", "hull", "tide"];
const SITES = ["a.org", "b.org", "c.org"];

const word = fc.constantFrom(...WORDS);
const words = (least, most) => fc.array(word, { minLength: least, maxLength: most, size: "max" });
const text = (most) => words(0, most).map((each) => each.join(" "));
const id = fc.nat(59).map(String);
const relevance = fc.nat(4).map((quarters) => quarters / 4);
const url = fc.constantFrom(...SITES).map((site) => `https://${site}/`);
const page = fc.record({ id, url, title: text(2), text: text(12), aside: text(2), relevance });
const amendment = fc.oneof(fc.record({ id, remove: fc.constant(true as const) }), fc.record({ id, relevance }));
const batch = fc.record({
  pages: fc.array(page, { minLength: 1, maxLength: 12 }),
  amendments: fc.array(amendment, { maxLength: 4 }),
});

const clause = fc.oneof(
  { weight: 5, arbitrary: word.map((one) => ({ typed: one, need: "wanted", forms: [one] })) },
  words(2, 2).map((two) => ({ typed: two.join(" OR "), need: "wanted", forms: two })),
  words(2, 3).map((row) => ({ typed: `"${row.join(" ")}"`, need: "required", forms: [row.join(" ")] })),
  words(1, 2).map((row) => ({
    typed: `title:"${row.join(" ")}"`,
    need: "required",
    forms: [row.join(" ")],
    inTitle: true,
  })),
  words(1, 2).map((row) => ({ typed: `-"${row.join(" ")}"`, need: "excluded", forms: [row.join(" ")] })),
);
const query = fc.array(clause, { minLength: 1, maxLength: 8 });
const typed = (clauses) => clauses.map((each) => each.typed).join(" ");

function has(page: Page, { forms, inTitle }) {
  const fields = inTitle ? [page.title] : [page.title, page.text, page.aside];
  return forms.some((form) => fields.some((field) => ` ${field} `.includes(` ${form} `)));
}

function matches(page: Page, clauses) {
  const [wanted, required, excluded] = ["wanted", "required", "excluded"].map((need) =>
    clauses.filter((each) => each.need === need).map((each) => has(page, each)),
  );
  if (excluded.includes(true)) return false;
  return required.length > 0 ? !required.includes(false) : wanted.length === 0 || wanted.includes(true);
}

test("through merges, replacements and deletes, a search gives what a scan of the live pages gives", async () => {
  const { platform, api } = startVortal();
  let topics = 0;
  let merged = 0;
  const batches = fc.array(batch, { minLength: 8, maxLength: 12 });
  const property = fc.asyncProperty(
    batches,
    fc.array(query, { minLength: 25, maxLength: 25 }),
    async (steps, queries) => {
      const [split, whole] = [`split${topics}`, `whole${topics++}`];
      const live = new Map<string, Page>();
      for (const { pages, amendments } of steps) {
        for (const { id, ...change } of amendments) {
          if ("remove" in change) live.delete(id);
          else if (live.has(id)) live.set(id, { ...live.get(id)!, ...change });
        }
        for (const each of pages) live.set(each.id, each);
        await store(platform, split, pages, amendments);
        await searchFor(api, split, typed(queries[0]));
      }
      await store(platform, whole, [...live.values()]);
      const { topic } = await openTopic(platform, split);
      if ((await readManifest(platform, topic.id)).segments.some(({ documents }) => documents > 12)) merged++;
      const listed = (await listDocuments(platform, topic.id, 100)).documents;
      expect(listed.map(({ id }) => id).sort()).toEqual([...live.keys()].sort());

      for (const clauses of queries) {
        const results = await searchFor(api, split, typed(clauses), { limit: 100 });
        const expected = [...live.values()].filter((each) => matches(each, clauses));
        expect(results.hits.map(({ id }) => id).sort()).toEqual(expected.map(({ id }) => id).sort());
        expect(results.total).toBe(expected.length);
        expect(results).toEqual(await searchFor(api, whole, typed(clauses), { limit: 100 }));

        const sought = clauses.filter(({ need }) => need !== "excluded");
        const complete = results.hits.map(({ id }) => Number(sought.every((each) => has(live.get(id)!, each))));
        if (sought.length <= 4) expect(complete).toEqual(complete.toSorted().reverse());
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 5, endOnFailure: true });
  expect(merged).toBeGreaterThan(2);
}, 60_000);

test("pruning finds the same best pages as scoring every match", async () => {
  const { platform } = startVortal();
  const pages = fc.sample(page, { seed: 3, numRuns: 1500 }).map((each, at) => ({ ...each, id: String(at) }));
  for (const from of [0, 500, 1000]) await store(platform, "t", pages.slice(from, from + 500));
  const { index } = await openTopic(platform, "t");
  const property = fc.asyncProperty(query, fc.integer({ min: 1, max: 40 }), async (clauses, count) => {
    const plan = await planOf(index, parseQuery(typed(clauses)));
    const all = Array.from(everyMatch(plan), (document) => ({ document, score: scoreOf(plan, document) }));
    all.sort((a, b) => b.score - a.score || index.keyOf(a.document) - index.keyOf(b.document));
    expect(best(plan, count)).toMatchObject(all.slice(0, count));
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

test("lists carried over from earlier editions give what a cold process finds", async () => {
  const { platform } = startVortal();
  const pages = fc.sample(page, { seed: 5, numRuns: 2000 }).map((each, at) => ({ ...each, id: String(at) }));
  const queries = fc.sample(query, { seed: 6, numRuns: 20 }).map((clauses) => parseQuery(typed(clauses)));
  const ranked = async (reader) => {
    const { index } = await openTopic(reader, "t");
    return Promise.all(queries.map(async (each) => (await rank(index, each, "best", 40)).matches));
  };
  await store(platform, "t", pages.slice(0, 1800), []);
  for (let from = 1800; from < pages.length; from += 10) {
    const removed =
      from % 30 === 0 ? [{ id: String(from % 60 === 0 ? from - 3 : from / 10), remove: true as const }] : [];
    await store(platform, "t", pages.slice(from, from + 10), removed);
    // Each platform has a cache of its own.
    expect(await ranked(platform)).toEqual(await ranked({ ...platform }));
  }
});
