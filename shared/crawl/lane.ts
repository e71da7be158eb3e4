import { hostOf, siteOf } from "../text/url.ts";
import type { TopicDefinition } from "../topic/definition.ts";
import type { Factors } from "../topic/relevance.ts";
import type { Similarity } from "../topic/similarity.ts";
import type { Found, LaneEvent, Visited } from "./events.ts";
import { Frontier } from "./frontier.ts";
import { TrapDetector } from "./traps.ts";

/** What a lane knows of one URL. */
export interface Known extends Pick<Found, "role" | "offTopicRun" | "depth" | "seed"> {
  url: string;
  order: number;
  /** The pages seen linking here, and the sum of their scores. */
  parents: number;
  parentScores: number;
  faults: number;
  visit?: Visited;
}

/** A lane in memory. It changes only by `apply`, so replaying its journal rebuilds it exactly. */
export class Lane {
  readonly frontier: Frontier;
  readonly traps = new TrapDetector();
  readonly known = new Map<string, Known>();
  /** The first URL that gave each text. */
  readonly digests = new Map<string, string>();
  /** Taken from the frontier, with no outcome yet. */
  readonly underWay = new Set<string>();
  readonly #sites = new Map<string, { pages: number; similarities: number }>();
  readonly #order: TopicDefinition["crawl"]["order"];

  constructor(order: TopicDefinition["crawl"]["order"], perHost: number) {
    this.#order = order;
    this.frontier = new Frontier(perHost);
  }

  apply(event: LaneEvent): void {
    if (event.kind === "found") for (const url of event.urls) this.#found(url, event);
    else if (event.kind === "visited") this.#visited(event);
    else {
      const known = this.known.get(event.url)!;
      known.faults++;
      this.enqueue(known, event.until);
    }
  }

  enqueue(known: Known, notBefore = 0): void {
    const { url, order } = known;
    this.frontier.offer({ url, order, host: hostOf(url), priority: this.#priorityOf(known) }, notBefore);
  }

  factorsOf(known: Known, similarity: Similarity): Factors {
    const site = this.#sites.get(siteOf(known.url)) ?? { pages: 0, similarities: 0 };
    return {
      similarity,
      surroundings: known.depth === 0 ? similarity.score : known.parentScores / known.parents,
      site: (site.similarities + similarity.score) / (site.pages + 1),
    };
  }

  #priorityOf({ depth, seed, parents, parentScores }: Known): number {
    if (this.#order === "breadth-first") return -(seed * 1e6 + depth);
    return depth === 0 ? 2 : parentScores / parents;
  }

  #found(url: string, { role, score, offTopicRun, depth, seed }: Found): void {
    const fresh = {
      url,
      role,
      offTopicRun,
      depth,
      seed,
      order: this.known.size,
      parents: 0,
      parentScores: 0,
      faults: 0,
    };
    const known: Known = this.known.get(url) ?? fresh;
    this.known.set(url, known);
    known.parents++;
    known.parentScores += score;
    known.offTopicRun = Math.min(known.offTopicRun, offTopicRun);
    known.depth = Math.min(known.depth, depth);
    if (known.visit) Object.assign(known, { visit: undefined, faults: 0 });
    if (known.faults === 0 && !this.underWay.has(url)) this.enqueue(known);
  }

  #visited(visit: Visited): void {
    const { url, page, outcome } = visit;
    this.known.get(url)!.visit = visit;
    this.frontier.withdraw(url);
    if (!page) return;
    this.traps.observe(url, outcome !== "duplicate");
    if (outcome !== "duplicate" && outcome !== "noindex") this.digests.set(page.digest, url);
    const site = this.#sites.get(siteOf(url)) ?? { pages: 0, similarities: 0 };
    this.#sites.set(siteOf(url), { pages: site.pages + 1, similarities: site.similarities + page.similarity });
  }
}
