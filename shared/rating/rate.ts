import { contentOfSource, type TextSource } from "../fetch/read-sources.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { type Contexts, type Likenesses, likenessesOf } from "./likeness.ts";
import { likenessesOfQuery, meaningsOfQuery, type Query } from "./query.ts";
import { type Rating, raterFor } from "./rater.ts";

export type Rated = { id: string; title: string; url?: string } & Rating;

interface Batch {
  query: Query;
  /** Of the query's terms, each in the context of the others. */
  ofQuery?: Likenesses;
  pages: { source: TextSource; likenesses?: Likenesses }[];
}

export const rateStep: Step<Batch, { rated: Rated; unsure: Contexts }[]> = {
  name: "rating.rate",
  run({ query, ofQuery, pages }) {
    const rater = raterFor(query, ofQuery);
    return pages.map(({ source, likenesses }) => {
      const { title, text } = contentOfSource(source);
      const { rating, unsure } = rater.read(title, text, likenesses);
      return { rated: { id: source.id, title: title.slice(0, 300), url: source.url, ...rating }, unsure };
    });
  },
};

/** Rates by words, and then again with the sentence model wherever the words leave a sense in doubt. */
export async function rateSources(platform: Platform, query: Query, sources: TextSource[]): Promise<Rated[]> {
  const ofQuery = await likenessesOfQuery(platform, query);
  const rate = (pages: Batch["pages"]): ReturnType<typeof rateStep.run> =>
    platform.compute(rateStep, { query, ofQuery, pages });
  const byWords = await rate(sources.map((source) => ({ source })));
  const ratings = byWords.map(({ rated }) => rated);
  const doubtful = [...byWords.keys()].filter((at) => byWords[at]!.unsure.size > 0);
  const model = doubtful.length > 0 && (await platform.model());
  if (!model) return ratings;
  const contexts = doubtful.map((at) => byWords[at]!.unsure);
  const likenesses = await likenessesOf(model, meaningsOfQuery(query, ofQuery), contexts);
  const again = await rate(doubtful.map((at, nth) => ({ source: sources[at]!, likenesses: likenesses[nth] })));
  for (const [nth, at] of doubtful.entries()) ratings[at] = again[nth]!.rated;
  return ratings;
}
