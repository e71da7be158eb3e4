import { join } from "node:path";
import { querySchema } from "../../shared/rating/query.ts";
import { rateSources } from "../../shared/rating/rate.ts";
import { type Figure, inlinePlatform, mean, readJsonLines } from "./evaluation.ts";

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

/** A sentence is rated once for each sense, and its vector is the same each time. */
function remembering(model) {
  const vectors = new Map();
  const embed = (text) => vectors.get(text) ?? vectors.set(text, model.embedNow(text)).get(text);
  return { ...model, embed: (texts) => Promise.all(texts.map(embed)) };
}

async function judge(model, query: string, sentences) {
  const keys = [...new Set<string>(sentences.map(({ sense }) => sense))].sort();
  const sources = sentences.map(({ _id, text }) => ({ kind: "record", id: _id, title: "", text }));
  const byKey = [];
  for (const key of keys) {
    byKey.push(
      await rateSources(
        { ...inlinePlatform(), model: async () => model },
        querySchema.parse({ query, senses: [key] }),
        sources,
      ),
    );
  }
  return sentences.map(({ sense }, sentence) => {
    const ratings = byKey.map((rated) => rated[sentence]);
    const matches = ratings.map(({ senseMatch }) => senseMatch);
    return {
      sense,
      taken: keys[matches.indexOf(Math.max(...matches))],
      kept: Number(ratings[keys.indexOf(sense)].relevant),
      dropped: mean(ratings.filter((_, at) => keys[at] !== sense).map(({ relevant }) => Number(!relevant))),
    };
  });
}

async function figuresOf(model, sentences): Promise<Figure[]> {
  const byWord = [];
  for (const query of new Set<string>(sentences.map(({ word }) => word))) {
    byWord.push(
      await judge(
        model,
        query,
        sentences.filter(({ word }) => word === query),
      ),
    );
  }
  const all = byWord.flat();
  const accuracy = (judged) => mean(judged.map(({ sense, taken }) => Number(sense === taken)));
  return [
    { label: `accuracy, ${all.length} sentences`, value: accuracy(all), target: "0.88" },
    { label: `mean macro-F1, ${byWord.length} nouns`, value: mean(byWord.map(macroF1)), target: "0.83" },
    { label: "mean accuracy of a noun", value: mean(byWord.map(accuracy)) },
    { label: "kept when their own sense is wanted", value: mean(all.map(({ kept }) => kept)) },
    { label: "dropped when another is wanted", value: mean(all.map(({ dropped }) => dropped)) },
  ];
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const sentences = readJsonLines(join(data, "senses/sentences.jsonl.gz")).filter(({ split }) => split === "test");
  const model = await inlinePlatform().model();
  const byWords = await figuresOf(undefined, sentences);
  if (!model) return byWords;
  const figures = await figuresOf(remembering(model), sentences);
  return figures.map((figure, at) => ({ ...figure, baseline: `by words alone ${byWords[at].value.toFixed(3)}` }));
}
