import { LRUCache } from "lru-cache";
import { wordsOf } from "../text/words.ts";
import { cutOffFor } from "./cut-off.ts";
import { correctByMarks, type Kernel, kernelOf, mostInformative } from "./feedback.ts";
import { type Estimate, estimateByGiven, logistic, logOddsOf, refineByCrawl } from "./likeness.ts";
import type { Mark } from "./marks.ts";
import type { Measures } from "./measures.ts";
import { cosine, denseVector, meaningIn, type Point, type Space, sparseVector, type Vector } from "./point.ts";
import type { TopicProfile } from "./scoring.ts";
import type { Similarity } from "./similarity.ts";
import { hasNoTerms } from "./site-search.ts";
import { packTerms, termVectorOf, unpackTerms } from "./term-vector.ts";

/** A page on which the user has had their say. */
export interface Example {
  id: string;
  kind: "seed" | "mark";
  onTopic: boolean;
  page: Measures;
}

/** A mark does not keep the terms' evidence, since the terms may change. This is a doubtful page's. */
const MIDDLING: Similarity = { score: 0.3, defined: false };

export function exampleOf({ id, onTopic, profile, embedding }: Mark): Example {
  return { id, kind: "mark", onTopic, page: { similarity: MIDDLING, words: packTerms(profile), embedding } };
}

/** Only the latest marks sway other pages, since each page is compared with each. */
const MOST_MARKS = 100;
/** The similarity with which a page in usual surroundings meets the default threshold. */
const AT_THRESHOLD = 0.18;
/** In log-odds, for a page with none but negative terms. A stray one among wanted terms costs a tenth of that. */
const NEGATIVE_TERMS = 8;
/** From this cosine of their words to that, a page follows a marked one more and more, whatever else is known. */
const NEAR_COPY = { from: 0.4, to: 0.8 };

/** By packed terms. A crawl trains again and again on much the same sample, which fits in here. */
const wordVectors = new LRUCache<string, Vector>({
  max: 4000,
  memoMethod: (words) => sparseVector(unpackTerms(words)),
});

/** Joins the terms' evidence with a page's likeness to the topic's text, its examples and the best of its crawl. */
export class Classifier {
  /** The ids of its example seeds. */
  readonly seeds: Set<string>;
  readonly #profile: TopicProfile;
  readonly #examples: (Example & { point: Point })[];
  readonly #sample: Measures[];
  readonly #trained: Partial<Record<Space, { estimate: Estimate; kernel: Kernel }>> = {};

  /** `examples` are oldest first. `sample` is of the other pages, on topic or not. */
  constructor(profile: TopicProfile, examples: Example[], sample: Measures[]) {
    const marks = examples.filter(({ kind }) => kind === "mark").slice(-MOST_MARKS);
    const seeds = examples.filter(({ kind }) => kind === "seed");
    this.seeds = new Set(seeds.map(({ id }) => id));
    this.#profile = profile;
    this.#examples = [...seeds, ...marks].map((example) => ({ ...example, point: this.#pointOf(example.page) }));
    this.#sample = sample;
  }

  /** The paper's first factor. */
  similarityOf(page: Measures): Similarity {
    const { similarity } = page;
    if (page.words === undefined) return similarity;
    const point = this.#pointOf(page);
    const score = this.#profile.text
      ? logistic(this.#in(spaceOf(point)).estimate(point) - NEGATIVE_TERMS * (similarity.against ?? 0) ** 2)
      : similarity.score;
    const sway = this.#nearness(point, true) - this.#nearness(point, false);
    const swayed = sway > 0 ? score + (1 - score) * sway : score * (1 + sway);
    return { score: Number(swayed.toFixed(3)), defined: similarity.defined };
  }

  nearestTo(page: Measures): Example | undefined {
    const point = this.#pointOf(page);
    const closeness = ({ words, meaning }: Point): number =>
      cosine(words, point.words) + (meaning && point.meaning ? cosine(meaning, point.meaning) : 0);
    const ranked = this.#examples.map((example) => ({ example, closeness: closeness(example.point) }));
    return ranked.filter(({ closeness }) => closeness > 0).sort((a, b) => b.closeness - a.closeness)[0]?.example;
  }

  /** Those of some doubtful pages that it would learn most from having marked. */
  mostInformative<Doubtful extends { page: Measures; doubt: number }>(pages: Doubtful[], count: number): Doubtful[] {
    const points = pages.map(({ page, doubt }): [Point, number] => [this.#pointOf(page), doubt]);
    const { kernel } = this.#in(points.length > 0 && points.every(([point]) => point.meaning) ? "meaning" : "words");
    return mostInformative(kernel, points, count).map((at) => pages[at]!);
  }

  #pointOf({ similarity, words = "", embedding }: Measures): Point {
    const { model, terms } = this.#profile;
    return {
      key: words,
      words: wordVectors.memo(words),
      meaning: embedding?.packed && embedding.model === model ? meaningIn(embedding.packed) : undefined,
      evidence: hasNoTerms(terms) ? 0 : similarity.score,
    };
  }

  /** Pages without a meaning are judged just as they would be with no model, so they lose nothing by it. */
  #in(space: Space): { estimate: Estimate; kernel: Kernel } {
    this.#trained[space] ??= this.#train(space);
    return this.#trained[space];
  }

  #train(space: Space): { estimate: Estimate; kernel: Kernel } {
    const { text, vector } = this.#profile;
    const topic = space === "meaning" ? denseVector(vector!) : sparseVector(termVectorOf(wordsOf(text)));
    const sample = this.#sample.map((page) => this.#pointOf(page)).filter((point) => point[space]);
    const known = (kind: Example["kind"]): [Point, boolean][] =>
      this.#examples
        .filter((each) => each.kind === kind && each.point[space])
        .map(({ point, onTopic }) => [point, onTopic]);
    const [seeds, marks] = [known("seed"), known("mark")];
    const given = estimateByGiven(
      space,
      topic,
      seeds.map(([point]) => point),
    );
    const kernel = kernelOf(space, sample);
    const refined = refineByCrawl(space, given, [...seeds, ...marks], sample);
    const shift = logOddsOf(AT_THRESHOLD) - cutOffFor(sample.map((point) => logistic(refined(point))));
    const corrected = correctByMarks(refined, kernel, marks);
    return { kernel, estimate: (point) => corrected(point) + shift };
  }

  /** From 0 to 1: how nearly a page is a copy of one with this mark. */
  #nearness(point: Point, onTopic: boolean): number {
    const marks = this.#examples.filter((each) => each.kind === "mark" && each.onTopic === onTopic);
    const nearest = Math.max(NEAR_COPY.from, ...marks.map((mark) => cosine(mark.point.words, point.words)));
    return Math.min((nearest - NEAR_COPY.from) / (NEAR_COPY.to - NEAR_COPY.from), 1);
  }
}

const spaceOf = (point: Point): Space => (point.meaning ? "meaning" : "words");
