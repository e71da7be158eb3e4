import { join } from "node:path";
import { raterFor } from "../../shared/rating/rater.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

function macroF1(judged: { sense: string; taken: string }[]) {
  const count = (test) => judged.filter(test).length;
  return mean(
    [...new Set(judged.map(({ sense }) => sense))].map(
      (key) =>
        (2 * count(({ sense, taken }) => sense === key && taken === key)) /
        (count(({ sense }) => sense === key) + count(({ taken }) => taken === key)),
    ),
  );
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const sentences = readJsonLines(join(data, "senses/sentences.jsonl.gz")).filter(({ split }) => split === "test");
  const byWord = [...new Set<string>(sentences.map(({ word }) => word))].map((query) => {
    const own = sentences.filter(({ word }) => word === query);
    const keys = [...new Set<string>(own.map(({ sense }) => sense))].sort();
    const raters = keys.map((key) => raterFor({ query, senses: [key] }));
    return own.map(({ sense, text }) => {
      const ratings = raters.map((rater) => rater.rate("", text));
      const matches = ratings.map(({ senseMatch }) => senseMatch);
      return {
        sense,
        taken: keys[matches.indexOf(Math.max(...matches))],
        kept: Number(ratings[keys.indexOf(sense)].relevant),
        dropped: mean(ratings.filter((_, at) => keys[at] !== sense).map(({ relevant }) => Number(!relevant))),
      };
    });
  });
  const all = byWord.flat();
  const accuracy = (judged) => mean(judged.map(({ sense, taken }) => Number(sense === taken)));
  return [
    {
      label: `accuracy, ${all.length} sentences`,
      value: accuracy(all),
      baseline: "gloss overlap 0.815",
      target: "0.88",
    },
    {
      label: `mean macro-F1, ${byWord.length} nouns`,
      value: mean(byWord.map(macroF1)),
      baseline: "gloss overlap 0.614",
      target: "0.75",
    },
    { label: "mean accuracy of a noun", value: mean(byWord.map(accuracy)) },
    { label: "kept when their own sense is wanted", value: mean(all.map(({ kept }) => kept)), baseline: "no filter 1" },
    {
      label: "dropped when another is wanted",
      value: mean(all.map(({ dropped }) => dropped)),
      baseline: "no filter 0",
    },
  ];
}
