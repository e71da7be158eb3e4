import fc from "fast-check";
import { expect, test } from "vitest";
import { relevanceOf, staticRankOf } from "../../shared/index/columns.ts";
import { type LinkText, targetOf } from "../../shared/page/link-texts.ts";
import { openTopic } from "../../shared/search/open.ts";
import { parseQuery } from "../../shared/search/query/parse.ts";
import { best } from "../../shared/search/ranking/best.ts";
import { planOf } from "../../shared/search/ranking/plan.ts";
import { hashText } from "../../shared/text/hash.ts";
import { store } from "../search/support.ts";
import { startVortal } from "../support/vortal.ts";

// The later words are rare, so that some lists are too short for a bitmap.
const WORDS = ["oil", "ship", "port", "crew", "dock", "keel", "mast", "hull"];
const word = fc.oneof(...WORDS.map((each, at) => ({ weight: 3 ** (WORDS.length - at), arbitrary: fc.constant(each) })));
const words = (most: number) => fc.array(word, { maxLength: most, size: "max" });
const id = fc.nat(899).map((number) => `https://a.org/${number}`);
const page = fc.record({
  id,
  title: words(2),
  // One count in a hundred does not fit a byte.
  text: fc.oneof({ weight: 99, arbitrary: words(12) }, { weight: 1, arbitrary: fc.constant(Array(300).fill("ship")) }),
  links: fc.uniqueArray(fc.tuple(id, words(2)), { maxLength: 2, selector: ([to]) => to }),
  relevance: fc.nat(4).map((quarters) => quarters / 4),
});
type Page = typeof page extends fc.Arbitrary<infer Value> ? Value : never;

const asked = fc.constantFrom(...WORDS);
const clause = fc.oneof(
  { weight: 4, arbitrary: asked.map((one) => [[one]]) },
  fc.uniqueArray(asked, { minLength: 2, maxLength: 2 }).map((two) => two.map((one) => [one])),
  fc.array(word, { minLength: 2, maxLength: 3 }).map((name) => [name]),
);
const typed = (forms: string[][]) => forms.map((form) => form.join("_")).join(" OR ");
const query = fc.uniqueArray(clause, { minLength: 1, maxLength: 7, selector: typed });

const stored = ({ id, title, text, links, relevance }: Page) => ({
  id,
  url: id,
  title: title.join(" "),
  text: text.join(" "),
  links: links.map(([to, text]): LinkText => [targetOf(hashText(to)), text.join(" "), [0]]).sort((a, b) => a[0] - b[0]),
  relevance,
});

const timesIn = (text: string[], form: string[]) =>
  text.filter((_, at) => form.every((each, offset) => text[at + offset] === each)).length;
const sum = (numbers: number[]) => numbers.reduce((all, each) => all + each, 0);

/** The documented score of each page that has a clause, by a scan of all pages. */
function naiveScores(pages: Page[], forms: string[][], { meanLength, meanTitleLength }) {
  const linkedTo = pages.flatMap(({ id, links }) =>
    links.flatMap(([to, text]) =>
      forms.filter((form) => to !== id && form.every((each) => text.includes(each))).fill(to),
    ),
  );
  const holders = pages.flatMap(({ id, title, text, relevance }): [string, number][] => {
    const inTitle = sum(forms.map((form) => timesIn(title, form)));
    const count = inTitle + sum(forms.map((form) => timesIn(text, form)));
    const sources = linkedTo.filter((to) => to === id).length;
    const bm25 = count / (count + 1.1 * (0.35 + (0.65 * (title.length + text.length)) / meanLength));
    const bonuses = (inTitle > 0 ? 0.4 / (1 + title.length / meanTitleLength) : 0) + (0.5 * sources) / (sources + 2);
    return count + sources > 0 ? [[id, (bm25 + bonuses) * (1 + 0.5 * relevanceOf(staticRankOf(relevance)))]] : [];
  });
  const idf = Math.log(1 + (pages.length - holders.length + 0.5) / (holders.length + 0.5));
  return holders.map(([id, impact]) => [id, idf * impact] as const);
}

test("as a crawl adds, replaces and links pages, the best are those that scoring every page gives", async () => {
  const { platform } = startVortal();
  const live = new Map<string, Page>();
  for (const [step, size] of [500, 200, ...Array(10).fill(12)].entries()) {
    const pages = fc.sample(page, { seed: step, numRuns: size, unbiased: true });
    for (const each of pages) live.set(each.id, each);
    await store(platform, "t", pages.map(stored));
    const { index } = await openTopic(platform, "t");
    const property = fc.asyncProperty(query, fc.integer({ min: 1, max: 20 }), async (clauses, count) => {
      const expected = new Map<string, number>();
      for (const [id, points] of clauses.flatMap((forms) => naiveScores([...live.values()], forms, index)))
        expected.set(id, (expected.get(id) ?? 0) + points);
      const plan = await planOf(index, { ...parseQuery(clauses.map(typed).join(" ")), style: "prose" });
      const matches = best(plan, count);
      const highest = [...expected.values()].sort((a, b) => b - a).slice(0, count);
      expect(matches.map(({ score }) => score)).toEqual(highest.map((score) => expect.closeTo(score, 4)));
      for (const { document, score } of matches)
        expect(expected.get((await index.stored(document)).id)).toBeCloseTo(score, 4);
    });
    // The same queries at every step, so that each meets what the step before left in the cache.
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.SEEDS ?? 12) });
  }
}, 60_000);
