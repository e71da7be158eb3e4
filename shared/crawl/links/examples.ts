import { Centroid, type CentroidState } from "./centroid.ts";
import { type Concept, conceptIn } from "./concepts.ts";
import type { PageFeatures } from "./page-features.ts";
import { SLOTS } from "./slots.ts";

/** The mean cosine between two pages on one subject, assumed until there are examples to measure it on. */
const USUAL_COHESION = 0.12;
/** Examples more alike than this are near copies, and other pages on the subject cannot be held to it. */
const MOST_COHESION = 0.35;
/** What an example counts for though it holds none of the terms. */
const LEAST_SHARE = 0.2;
/** A seed may be a portal, not an example. Pages that fit the terms this much better than any seed then replace it. */
const SUBSTITUTE = { lead: 0.4, most: 10 };
/** Fewer examples than this may share a class by chance. */
const ENOUGH_EXAMPLES = 5;

export interface ExamplesState {
  centroid: CentroidState;
  /** By class: the shares of the examples whose titles fall in it, and how many of the links seen do. */
  classes: [number, number][];
  linkClasses: Float32Array;
  links: number;
  count: number;
  shares: number;
  squaredShares: number;
  bestSeed: number;
  substitutes: number;
}

const NONE = { links: 0, count: 0, shares: 0, squaredShares: 0, bestSeed: 0, substitutes: 0 };

/** The pages that show what the topic looks like. Only the user and the terms choose them, never the model. */
export class Examples {
  readonly centroid: Centroid;
  readonly #classes: Map<number, number>;
  readonly #state: Omit<ExamplesState, "centroid" | "classes">;

  constructor(state?: ExamplesState) {
    this.centroid = new Centroid(0, state?.centroid);
    this.#classes = new Map(state?.classes);
    this.#state = state ?? { ...NONE, linkClasses: new Float32Array(SLOTS) };
  }

  get state(): ExamplesState {
    return { ...this.#state, centroid: this.centroid.state, classes: [...this.#classes] };
  }

  get count(): number {
    return this.#state.count;
  }

  /** True if the page is taken as an example. */
  offer(features: PageFeatures, similarity: number, isSeed: boolean): boolean {
    if (features.words.length === 0) return false;
    if (isSeed) this.#state.bestSeed = Math.max(this.#state.bestSeed, similarity);
    else if (similarity < this.#state.bestSeed + SUBSTITUTE.lead || this.#state.substitutes++ >= SUBSTITUTE.most)
      return false;
    const share = LEAST_SHARE + (1 - LEAST_SHARE) * similarity;
    this.centroid.add(features, share);
    for (const slot of conceptIn(features.title).classes)
      this.#classes.set(slot, (this.#classes.get(slot) ?? 0) + share);
    this.#state.shares += share;
    this.#state.squaredShares += share ** 2;
    this.#state.count++;
    return true;
  }

  /** Links show which classes are common. */
  countLink({ classes }: Concept): void {
    this.#state.links++;
    for (const slot of classes) this.#state.linkClasses[slot]!++;
  }

  /** Around 1 for what shares a rare class with the examples' titles, as one seabird does with another. */
  classOverlap({ classes }: Concept): number {
    const sureness = Math.min(1, this.#state.count / ENOUGH_EXAMPLES);
    let best = 0;
    for (const slot of classes) {
      const shares = this.#classes.get(slot);
      if (!shares) continue;
      const rarity = Math.log((this.#state.links + 30) / (this.#state.linkClasses[slot]! + 3)) / 3;
      best = Math.max(best, Math.sqrt((sureness * shares) / this.#state.shares) * rarity);
    }
    return best;
  }

  /** The cosine with the centroid that one more example would have, given how alike these are. */
  get usualCloseness(): number {
    const pages = this.#state.shares ** 2 / this.#state.squaredShares;
    const pairs = pages * (pages - 1);
    const pairCosines = pages * (this.centroid.squaredLength / this.#state.squaredShares - 1);
    const cohesion = Math.min((pairCosines + 2 * USUAL_COHESION) / (pairs + 2), MOST_COHESION);
    return (cohesion * pages) / Math.sqrt(pages + pairs * cohesion);
  }
}
