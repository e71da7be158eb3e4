import { Centroid, type CentroidState } from "./centroid.ts";
import { conceptIn } from "./concepts.ts";
import type { Examples } from "./examples.ts";
import type { PageMeaning } from "./meanings.ts";
import type { PageFeatures } from "./page-features.ts";
import type { TopicVector } from "./topic-vector.ts";
import {
  PAGE_WEIGHTS,
  PAGE_WEIGHTS_FROM_PORTAL,
  PAGE_WEIGHTS_WITH_MEANING,
  probability,
  type Signals,
} from "./weights.ts";

// Beside the examples' centroid, which counts 1. Tuned in simulation, where the harvest is flat around each.
const TERMS = 0.5;
const HITS = 2;
const MISSES = 0.4;

export type ClassifierState = Record<"hits" | "misses", CentroidState>;

/**
 * Tells the topic's pages and words from others. The pages that it took for hits help to choose links, but never to
 * classify pages, so its mistakes cannot feed on themselves.
 */
export class PageClassifier {
  readonly #topicVector: TopicVector;
  readonly #examples: Examples;
  readonly #hits: Centroid;
  readonly #misses: Centroid;

  constructor(topicVector: TopicVector, examples: Examples, state?: ClassifierState) {
    this.#topicVector = topicVector;
    this.#examples = examples;
    this.#hits = new Centroid(2, state?.hits);
    this.#misses = new Centroid(2, state?.misses);
  }

  get state(): ClassifierState {
    return { hits: this.#hits.state, misses: this.#misses.state };
  }

  record(features: PageFeatures, worth: number): void {
    this.#hits.add(features, worth ** 2);
    this.#misses.add(features, (1 - worth) ** 2);
  }

  /** The chance that a page is on topic. `similarity` is its fit to the terms. */
  worthOf(features: PageFeatures, similarity: number, meaning?: PageMeaning, hasSeeds = false): number {
    if (this.#examples.count === 0) return similarity;
    const signals = this.signalsOf(features, similarity);
    const chance = meaning
      ? probability(hasSeeds ? PAGE_WEIGHTS_WITH_MEANING : PAGE_WEIGHTS_FROM_PORTAL, Object.assign(signals, meaning))
      : probability(PAGE_WEIGHTS, signals);
    // A page that is full of the terms is wanted, however unlike the examples it is.
    return Math.max(chance, similarity ** 3);
  }

  signalsOf(features: PageFeatures, similarity: number): Signals<typeof PAGE_WEIGHTS> {
    const examples = this.#examples;
    const closeness = examples.centroid.cosine(features) + TERMS * this.#topicVector.wanted.cosine(features);
    const subject = conceptIn(features.title);
    return {
      closeness: Math.log((closeness + 0.02) / (examples.usualCloseness + 0.06)),
      contrast: closeness - MISSES * this.#misses.cosine(features),
      similarity,
      classOverlap: examples.classOverlap(subject),
      covered: this.#topicVector.covers(subject),
      negative: features.words.reduce((sum, slot, rank) => sum + this.#topicVector.against(slot) / (1 + rank / 16), 0),
    };
  }

  /** How much these words belong to the topic: near 0 for most, and below it for those of off-topic pages. */
  affinity(words: number[]): number {
    const given = this.#examples.centroid.weightOn(words) + TERMS * this.#topicVector.wanted.weightOn(words);
    const sum = (given + HITS * this.#hits.weightOn(words)) / (1 + HITS) - MISSES * this.#misses.weightOn(words);
    return Math.sign(sum) * Math.sqrt(Math.abs(sum) / Math.sqrt(words.length + 2));
  }
}
