import type { LinkFeatures } from "./link-features.ts";

const KEPT = 256;

/** About the best of the waiting links whose anchors have no vector. One that drops out returns when it is next scored. */
export class Shortlist {
  #links = new Map<string, LinkFeatures>();

  add(url: string, link: LinkFeatures): void {
    if (this.#links.size >= 2 * KEPT) this.#links = new Map(this.bestFirst().slice(0, KEPT));
    this.#links.set(url, link);
  }

  delete(url: string): void {
    this.#links.delete(url);
  }

  clear(): void {
    this.#links.clear();
  }

  bestFirst(): [string, LinkFeatures][] {
    return [...this.#links].sort(([, a], [, b]) => b.priority - a.priority);
  }
}
