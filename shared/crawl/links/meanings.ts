import { dot } from "../../text/vector.ts";
import { latest } from "../lane/working-set.ts";
import { type Sketch, unsketch } from "./sketch.ts";

interface MeanState {
  sum: Float32Array;
  weight: number;
}

/** A weighted mean of vectors. */
class Mean {
  readonly sum: Float32Array;
  weight: number;
  readonly #damping: number;

  /** It starts as `damping` vectors of zeros, so that it says little until it holds several. */
  constructor(dimensions: number, damping: number, state?: MeanState) {
    this.sum = state?.sum ?? new Float32Array(dimensions);
    this.weight = state?.weight ?? 0;
    this.#damping = damping;
  }

  add(vector: Float32Array, weight: number): void {
    for (let at = 0; at < vector.length; at++) this.sum[at]! += weight * vector[at]!;
    this.weight += weight;
  }

  likeness(vector: Float32Array): number {
    return dot(this.sum, vector) / (this.weight + this.#damping);
  }
}

/** The topic's own words count as this much of an example, so a crawl from a home page has one. */
const TOPIC_SHARE = 0.5;
/** The mean cosine between two pages on one subject, assumed until there are examples to measure it on. */
const USUAL_COHESION = 0.25;

export interface MeaningsState {
  means: MeanState[];
  sketches: [text: string, Sketch][];
  awaitedTitles: string[];
  hasSeeds: boolean;
  size: number;
  squaredShares: number;
}

/** What the sentence model says of a crawl's pages and anchors. It is given their vectors, and never runs the model. */
export class Meanings {
  /** Whether any example is a seed. */
  hasSeeds: boolean;
  /** How many texts have been given a vector. */
  size: number;
  readonly #topic: Float32Array;
  #sketches: Map<string, Sketch>;
  readonly #examples: Mean;
  /** An anchor is more like other short names than like the pages that they name. */
  readonly #exampleTitles: Mean;
  readonly #hitAnchors: Mean;
  readonly #misses: Mean;
  readonly #allAnchors: Mean;
  /** Those of examples that have no vector yet. */
  readonly #awaitedTitles: Set<string>;
  readonly #scratch: Float32Array;
  #squaredShares: number;

  constructor(topic: Float32Array, state?: MeaningsState) {
    this.#topic = topic;
    this.#scratch = new Float32Array(topic.length);
    this.#sketches = new Map(state?.sketches);
    this.#awaitedTitles = new Set(state?.awaitedTitles);
    this.hasSeeds = state?.hasSeeds ?? false;
    this.size = state?.size ?? 0;
    this.#squaredShares = state?.squaredShares ?? TOPIC_SHARE ** 2;
    this.#examples = new Mean(topic.length, 0, state?.means[0]);
    this.#exampleTitles = new Mean(topic.length, 0, state?.means[1]);
    this.#hitAnchors = new Mean(topic.length, 2, state?.means[2]);
    this.#misses = new Mean(topic.length, 2, state?.means[3]);
    this.#allAnchors = new Mean(topic.length, 5, state?.means[4]);
    if (state) return;
    this.#examples.add(topic, TOPIC_SHARE);
    this.#exampleTitles.add(topic, TOPIC_SHARE);
  }

  get state(): MeaningsState {
    const { hasSeeds, size } = this;
    return {
      means: [this.#examples, this.#exampleTitles, this.#hitAnchors, this.#misses, this.#allAnchors],
      sketches: [...this.#sketches],
      awaitedTitles: [...this.#awaitedTitles],
      hasSeeds,
      size,
      squaredShares: this.#squaredShares,
    };
  }

  /** Forgets the vectors of all texts but these and the latest. */
  retain(texts: Set<string | undefined>): void {
    const all = [...this.#sketches];
    this.#sketches = new Map([...all.filter(([text]) => texts.has(text)), ...latest(all)]);
  }

  get awaitedTitles(): Iterable<string> {
    return this.#awaitedTitles;
  }

  has(text: string): boolean {
    return this.#sketches.has(text);
  }

  addText(text: string, sketch: Sketch): void {
    this.#sketches.set(text, sketch);
    this.size++;
    const vector = this.#vectorOf(text)!;
    this.#allAnchors.add(vector, 1);
    if (this.#awaitedTitles.delete(text)) this.#exampleTitles.add(vector, 1);
  }

  addExample(page: Float32Array, title: string | undefined, isSeed: boolean): void {
    this.hasSeeds ||= isSeed;
    this.#examples.add(page, 1);
    this.#squaredShares++;
    const vector = this.#vectorOf(title);
    if (vector) this.#exampleTitles.add(vector, 1);
    else if (title) this.#awaitedTitles.add(title);
  }

  /** Takes in the worth of a page, and credits the anchor that led to it. */
  record(page: Float32Array | undefined, anchor: string | undefined, worth: number): void {
    if (page) this.#misses.add(page, (1 - worth) ** 2);
    const vector = this.#vectorOf(anchor);
    if (vector) this.#hitAnchors.add(vector, worth ** 2);
  }

  ofPage(vector: Float32Array): PageMeaning {
    const { sum, weight } = this.#examples;
    const pairs = weight ** 2 - this.#squaredShares;
    return {
      likeExamples: this.#examples.likeness(vector),
      likeTopic: dot(this.#topic, vector),
      cohesion: (dot(sum, sum) - this.#squaredShares + 2 * USUAL_COHESION) / (pairs + 2),
    };
  }

  /** Undefined until the anchor has a vector. */
  ofAnchor(anchor: string | undefined): AnchorMeaning | undefined {
    const vector = this.#vectorOf(anchor);
    return (
      vector && {
        likeExamples: this.#examples.likeness(vector),
        likeTopic: dot(this.#topic, vector),
        likeTitles: this.#exampleTitles.likeness(vector),
        likeHits: this.#hitAnchors.likeness(vector),
        likeMisses: this.#misses.likeness(vector),
        likeAll: this.#allAnchors.likeness(vector),
      }
    );
  }

  /** It holds until the next call. */
  #vectorOf(text: string | undefined): Float32Array | undefined {
    const sketch = text && this.#sketches.get(text);
    return sketch ? unsketch(sketch, this.#scratch) : undefined;
  }
}

export type PageMeaning = Record<"likeExamples" | "likeTopic" | "cohesion", number>;
export type AnchorMeaning = Record<
  "likeExamples" | "likeTopic" | "likeTitles" | "likeHits" | "likeMisses" | "likeAll",
  number
>;
