import type { Similarity } from "./similarity.ts";

/** Stopford's three factors, each from 0 to 1. */
export interface Factors {
  similarity: Similarity;
  /** The mean relevance of the pages that link here. */
  surroundings: number;
  /** The mean similarity of the site's pages. */
  site: number;
}

export interface Weights {
  similarity: number;
  surroundings: number;
  site: number;
}

/** Is it worth going on from here? A dull page in a rich area still is. */
export const FOR_CRAWLING: Weights = { similarity: 0.6, surroundings: 0.25, site: 0.15 };
/** How on topic is it? That is mostly the page's own doing. */
export const FOR_RANKING: Weights = { similarity: 0.85, surroundings: 0.1, site: 0.05 };

export function relevance({ similarity, surroundings, site }: Factors, weights: Weights): number {
  return weights.similarity * similarity.score + weights.surroundings * surroundings + weights.site * site;
}

/** A defining term admits a page but adds nothing more to its relevance, so a passing mention ranks low. */
export function isOnTopic(factors: Factors, threshold: number): boolean {
  return factors.similarity.defined || relevance(factors, FOR_RANKING) >= threshold;
}

/** The factors of a page that was not reached by links, which stands for its own surroundings. */
export const alone = (similarity: Similarity): Factors => ({
  similarity,
  surroundings: similarity.score,
  site: similarity.score,
});
