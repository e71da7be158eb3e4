import { Cluster, cosine, type Point, type Space, type Vector } from "./point.ts";

/** The log-odds that a page is on topic. */
export type Estimate = (page: Point) => number;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
/** Finite at 0 and 1. */
export const logOddsOf = (chance: number): number => Math.log((chance + 0.001) / (1.001 - chance));

/** Logistic regressions, with and without the sentence model. docs/relevance.md says what they were fitted on. */
const WEIGHTS = {
  meaning: {
    given: { bias: -3.97, evidence: 3.29, topic: 7.04 },
    examples: { bias: 1.27, evidence: -2.97, cohesion: -16.77, meaning: 8.52, words: 8.69 },
    crawl: { bias: -1.23, given: -0.58, meaning: 1.71, words: 0.96, nearBest: 0.81 },
  },
  words: {
    given: { bias: -2.9, evidence: 3.31, topic: 2.81 },
    examples: { bias: 0.23, evidence: -3.31, cohesion: -10.24, meaning: 0, words: 15.53 },
    crawl: { bias: -1.05, given: -0.45, meaning: 0, words: 1.92, nearBest: 0.21 },
  },
};

/**
 * Cosines in each space. `usual` is between two pages on one subject, and counts as this many pairs of examples.
 * Examples more alike than `most` are near copies, which other pages cannot be held to. `noise` is a gap that means nothing.
 */
const COSINES = {
  meaning: { usual: 0.25, most: 0.5, noise: 0.05, spread: (cosine: number): number => cosine },
  words: { usual: 0.06, most: 0.25, noise: 0.02, spread: (cosine: number): number => Math.sqrt(Math.max(cosine, 0)) },
};
const USUAL_PAIRS = 4;

/** How many of the crawl's own pages join the examples, and the least chance that one must have. Flat from 20 to 40. */
const BEST = { pages: 30, chance: 0.1 };
/** A page a little beyond the best is as good as any, and one beyond the rest as bad. */
const CONTRAST = { least: -0.5, most: 1.2 };

const whole = (page: Point): [Point, number] => [page, 1];

/** By what the user gave: the terms' evidence, and likeness to the topic's text and to its example seeds. */
export function estimateByGiven(space: Space, topic: Vector, seeds: Point[]): Estimate {
  const { given, examples } = WEIGHTS[space];
  const { usual, most, spread } = COSINES[space];
  const words = new Cluster("words", seeds.map(whole));
  const own = space === "words" ? words : new Cluster(space, seeds.map(whole));
  const pairs = seeds.length * (seeds.length - 1);
  const cohesion = Math.min((pairs * own.closenessTo(own) + USUAL_PAIRS * usual) / (pairs + USUAL_PAIRS), most);
  const trust = seeds.length / (seeds.length + 1);
  return (page) => {
    const byText = given.bias + given.evidence * page.evidence + given.topic * spread(cosine(page[space]!, topic));
    const likeness =
      examples.meaning * own.closenessOf(page) + examples.words * COSINES.words.spread(words.closenessOf(page));
    const expected = examples.bias + examples.cohesion * spread(cohesion);
    return byText + trust * (likeness + expected + examples.evidence * page.evidence);
  };
}

/** Where a page lies between the rest, at 0, and the best, at 1. What all the pages share drops out. */
function contrastOf(space: Space, best: Cluster, rest: Cluster): (page: Point) => number {
  const between = rest.closenessTo(best);
  const [low, high] = [between - rest.closenessTo(rest), best.closenessTo(best) - between];
  const gap = Math.max(high - low, 0) + COSINES[space].noise;
  return (page) => {
    const contrast = (best.closenessOf(page) - rest.closenessOf(page) - low) / gap;
    return Math.min(Math.max(contrast, CONTRAST.least), CONTRAST.most);
  };
}

/**
 * Improves an estimate by the crawl's pages: those that it rates best show more of the topic, and the others what is
 * common around it. This is done once, and never again with the result, which is what would drift.
 */
export function refineByCrawl(space: Space, given: Estimate, known: [Point, boolean][], sample: Point[]): Estimate {
  const ranked = sample.map((page): [Point, number] => [page, logistic(given(page))]).sort((a, b) => b[1] - a[1]);
  const best = ranked.slice(0, BEST.pages).filter(([, chance]) => chance > BEST.chance);
  const rest = ranked.slice(best.length).map(([page, chance]): [Point, number] => [page, (1 - chance) ** 2]);
  for (const [page, onTopic] of known) (onTopic ? best : rest).push(whole(page));

  const [bestWords, restWords] = [new Cluster("words", best), new Cluster("words", rest)];
  const byWords = contrastOf("words", bestWords, restWords);
  const byMeaning =
    space === "meaning" ? contrastOf(space, new Cluster(space, best), new Cluster(space, rest)) : () => 0;
  const cohesion = Math.max(bestWords.closenessTo(bestWords), 0.01);
  const trust = (bestWords.weight / (bestWords.weight + 2)) * (restWords.weight / (restWords.weight + 2));
  const { crawl } = WEIGHTS[space];
  return (page) => {
    const before = given(page);
    const nearBest = Math.log(Math.max(bestWords.closenessOf(page), 0) / cohesion + 0.1);
    const likeness = crawl.meaning * byMeaning(page) + crawl.words * byWords(page) + crawl.nearBest * nearBest;
    return before + trust * (crawl.bias + crawl.given * before + likeness);
  };
}
