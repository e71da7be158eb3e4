import { readFileSync } from "node:fs";
import { join } from "node:path";
import MiniSearch from "minisearch";
import { ratingOf } from "../../shared/rating/factors.ts";
import { RELATION_SETS } from "../../shared/rating/query.ts";
import { raterFor } from "../../shared/rating/rater.ts";
import { STOP_WORDS } from "../../shared/text/stop-words.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

/** Table II, with the difference that the paper reports. `ratingOf` scales the last row to add up to 1. */
const WEIGHTINGS = [
  [[0.6, 0.2, 0.2], "29%"],
  [[0.34, 0.33, 0.33], "16%"],
  [[0.5, 0.25, 0.25], "21%"],
  [[0.6, 0.3, 0.1], "29%"],
  [[0.4, 0.4, 0.3], "18%"],
] as const;
const [DEFAULT_WEIGHTS] = WEIGHTINGS[1];
const TOP_GRADE = 4;

function correlation(xs: number[], ys: number[]) {
  const [mx, my] = [mean(xs), mean(ys)];
  const product = (a, ma, b, mb) => mean(a.map((value, at) => (value - ma) * (b[at] - mb)));
  return product(xs, mx, ys, my) / Math.sqrt(product(xs, mx, xs, mx) * product(ys, my, ys, my));
}

/** As in the paper, the pages are another search engine's first five for each query. */
export default async function evaluate(data: string): Promise<Figure[]> {
  const folder = join(data, "ranking/cranfield");
  const rows = readFileSync(join(folder, "qrels.tsv"), "utf8").trim().split("\n").slice(1);
  const grades = new Map(
    rows.map((row) => row.split("\t")).map(([query, id, grade]) => [`${query} ${id}`, Number(grade)]),
  );
  const fields = ["title", "text"];
  const processTerm = (term: string) => (STOP_WORDS.has(term) ? null : term);
  const engine = new MiniSearch({ idField: "_id", fields, storeFields: fields, processTerm });
  engine.addAll(readJsonLines(join(folder, "corpus.jsonl.gz")));
  const sets = Object.keys(RELATION_SETS);
  const pages = readJsonLines(join(folder, "queries.jsonl.gz")).flatMap(({ _id, text: query }) =>
    engine
      .search(query)
      .slice(0, 5)
      .map(({ id, title, text }) => ({
        people: (grades.get(`${_id} ${id}`) ?? 0) / TOP_GRADE,
        factors: Object.fromEntries(
          sets.map((relations) => [relations, raterFor({ query, relations }).rate(title, text).factors]),
        ),
      })),
  );
  const people = pages.map((page) => page.people);
  const ratings = (set: string, weights) => pages.map(({ factors }) => ratingOf(factors[set], weights));
  const error = (given: number[], power: number) =>
    mean(given.map((rating, at) => Math.abs(rating - people[at]) ** power));
  const constant = `always the mean grade ${error(
    people.map(() => mean(people)),
    2,
  ).toFixed(3)}`;
  return [
    ...sets.flatMap((set) => [
      {
        label: `Table I, ${set}: mean square error`,
        value: error(ratings(set, DEFAULT_WEIGHTS), 2),
        baseline: constant,
      },
      { label: `Table I, ${set}: correlation`, value: correlation(ratings(set, DEFAULT_WEIGHTS), people) },
    ]),
    ...WEIGHTINGS.flatMap(([weights, paper]) => [
      {
        label: `Table II, ${weights.join(" ")}: mean square error`,
        value: error(ratings("wba4", weights), 2),
        baseline: constant,
      },
      {
        label: `Table II, ${weights.join(" ")}: mean difference`,
        value: error(ratings("wba4", weights), 1),
        baseline: `the paper, on its own pages, ${paper}`,
      },
    ]),
  ];
}
