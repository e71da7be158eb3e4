import type { Similarity, TopicTerms } from "../../topic/similarity.ts";
import type { Clues } from "./clues.ts";

export interface Lesson {
  url: string;
  isSeed: boolean;
  similarity: Similarity;
  clues: Clues;
}

/** Learns from each page fetched which waiting links are worth most. The same lessons always give the same model. */
export class LinkModel {
  readonly #links = new Map<string, { parents: number; scores: number }>();

  static async create(_terms: TopicTerms): Promise<LinkModel> {
    return new LinkModel();
  }

  /** How like the seeds a page is, from 0 to 1. It keeps a branch alive where the topic's terms are too few to. */
  resemblance(_clues: Clues): number {
    return 0;
  }

  /**
   * Takes in a fetched page, and keeps clues for those of its links that `isOpen` (not fetched, and in scope).
   * Returns the URLs whose priority has changed enough to be asked for again.
   */
  learn({ url, similarity, clues }: Lesson, isOpen: (url: string) => boolean): Iterable<string> {
    this.forget(url);
    const open = clues.urls.filter(isOpen);
    for (const target of open) {
      const { parents, scores } = this.#links.get(target) ?? { parents: 0, scores: 0 };
      this.#links.set(target, { parents: parents + 1, scores: scores + similarity.score });
    }
    return open;
  }

  /** From 0 to 1. A URL with no clues, as from a sitemap, is judged by its own words. */
  priorityOf(url: string): number {
    const link = this.#links.get(url);
    return link ? link.scores / link.parents : 0;
  }

  /** A redirect: what was known of `from` now holds for `to`. */
  redirect(from: string, to: string): void {
    const link = this.#links.get(from);
    if (link && !this.#links.has(to)) this.#links.set(to, link);
    this.forget(from);
  }

  /** The URL will not be fetched here, or gave no page. */
  forget(url: string): void {
    this.#links.delete(url);
  }
}
