import { dot } from "../../text/vector.ts";
import { type Sketch, unsketch } from "./sketch.ts";

/** A weighted mean of vectors. */
class Mean {
  readonly sum: Float32Array;
  weight = 0;
  readonly #damping: number;

  /** It starts as `damping` vectors of zeros, so that it says little until it holds several. */
  constructor(dimensions: number, damping = 0) {
    this.sum = new Float32Array(dimensions);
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

/** What the sentence model says of a crawl's pages and anchors. It is given their vectors, and never runs the model. */
export class Meanings {
  /** Whether any example is a seed. */
  hasSeeds = false;
  readonly #topic: Float32Array;
  readonly #sketches = new Map<string, Sketch>();
  readonly #examples: Mean;
  /** An anchor is more like other short names than like the pages that they name. */
  readonly #exampleTitles: Mean;
  readonly #hitAnchors: Mean;
  readonly #misses: Mean;
  readonly #allAnchors: Mean;
  /** Those of examples that have no vector yet. */
  readonly #awaitedTitles = new Set<string>();
  readonly #scratch: Float32Array;
  #squaredShares = TOPIC_SHARE ** 2;

  constructor(topic: Float32Array) {
    this.#topic = topic;
    this.#scratch = new Float32Array(topic.length);
    this.#examples = new Mean(topic.length);
    this.#exampleTitles = new Mean(topic.length);
    this.#hitAnchors = new Mean(topic.length, 2);
    this.#misses = new Mean(topic.length, 2);
    this.#allAnchors = new Mean(topic.length, 5);
    this.#examples.add(topic, TOPIC_SHARE);
    this.#exampleTitles.add(topic, TOPIC_SHARE);
  }

  /** How many texts have a vector. */
  get size(): number {
    return this.#sketches.size;
  }

  get awaitedTitles(): Iterable<string> {
    return this.#awaitedTitles;
  }

  has(text: string): boolean {
    return this.#sketches.has(text);
  }

  addText(text: string, sketch: Sketch): void {
    this.#sketches.set(text, sketch);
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
