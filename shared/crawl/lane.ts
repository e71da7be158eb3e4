import { hashText } from "../text/hash.ts";
import { hostOf, siteOf } from "../text/url.ts";
import type { Factors } from "../topic/relevance.ts";
import type { Similarity } from "../topic/similarity.ts";
import type { LaneEvent, Path, StoredPage, Visited } from "./events.ts";
import type { LinkModel } from "./links/model.ts";
import { TrapDetector } from "./traps.ts";
import { UrlSet } from "./url-set.ts";

/** What a lane knows of one URL. Its `score` is the mean over the pages seen linking to it. */
export interface Known extends Path {
  url: string;
  /** How many URLs were found before it. */
  order: number;
  parents: number;
  /** Its priority by the lane that found it, if that was another. */
  foreignPriority: number;
  /** Passing faults since its last outcome, and when it may be tried again. */
  faults: number;
  notBefore: number;
  visit: Visited | undefined;
  /** How many `visited` events the journal holds for it. */
  visits: number;
}

export interface Site {
  pages: number;
  similarities: number;
}

/** Which of a topic's lanes this is. */
export interface Share {
  number: number;
  of: number;
}

/** A host belongs to one lane, which therefore sees all of a site. */
export const laneOf = (url: string, lanes: number): number => (lanes === 1 ? 0 : hashText(siteOf(url)) % lanes);

/** What a lane knows. It changes only by `apply`, so replaying its journal rebuilds it exactly. */
export class Lane {
  readonly share: Share;
  readonly model: LinkModel | undefined;
  /** Its own URLs, and those of other lanes that it must rank or has visited. */
  readonly known = new Map<string, Known>();
  /** The rest of the other lanes' URLs that it has found, so that each is handed over once. */
  readonly handedOver = new UrlSet();
  readonly traps = new TrapDetector();
  readonly sites = new Map<string, Site>();
  readonly seedSites = new Set<string>();
  readonly listingsByHost = new Map<string, number>();
  /** The URL that holds each text, and each document id, in the index. */
  readonly byDigest = new Map<string, string>();
  readonly byDocument = new Map<string, string>();
  /** How many pages it has read. */
  pages = 0;
  /** Events that a rewrite of the journal would drop. */
  superseded = 0;
  /** Told of each link that is new, or whose priority may have changed. */
  onLink: (known: Known) => void = () => {};

  constructor(share: Share, model: LinkModel | undefined) {
    this.share = share;
    this.model = model;
  }

  /** How many URLs it has found. */
  get size(): number {
    return this.known.size + this.handedOver.size;
  }

  has(url: string): boolean {
    return this.known.has(url) || this.handedOver.has(url);
  }

  owns(url: string): boolean {
    return laneOf(url, this.share.of) === this.share.number;
  }

  apply(event: LaneEvent): void {
    if (event.kind === "found") event.urls.forEach((url, i) => void this.#found(url, event, event.priorities?.[i]));
    else if (event.kind === "visited") this.#visited(event);
    else {
      const known = this.#recall(event.url);
      this.superseded++;
      if (event.kind === "postponed") Object.assign(known, { faults: known.faults + 1, notBefore: event.until });
      else Object.assign(known, { faults: 0, notBefore: 0, visit: { ...known.visit, freshness: event.freshness } });
    }
  }

  factorsOf(known: Known, similarity: Similarity): Factors {
    const { pages, similarities } = this.sites.get(siteOf(known.url)) ?? { pages: 0, similarities: 0 };
    return {
      similarity,
      surroundings: known.depth === 0 ? similarity.score : known.score,
      site: (similarities + similarity.score) / (pages + 1),
    };
  }

  /** A lane's journal starts as a copy of the first lane's, with visits to what is now another's. */
  #recall(url: string): Known {
    return this.known.get(url) ?? this.#add(url, { role: "page", score: 0, offTopicRun: 0, depth: 1, seed: 0 }, 0);
  }

  #add(url: string, { role, score, offTopicRun, depth, seed }: Path, foreignPriority: number): Known {
    const known = {
      url,
      role,
      score,
      offTopicRun,
      depth,
      seed,
      order: this.size,
      parents: 1,
      foreignPriority,
      faults: 0,
      notBefore: 0,
      visit: undefined,
      visits: 0,
    };
    this.known.set(url, known);
    if (role === "listing") this.listingsByHost.set(hostOf(url), (this.listingsByHost.get(hostOf(url)) ?? 0) + 1);
    return known;
  }

  #found(url: string, path: Path, foreignPriority = 0): void {
    const { role, score, offTopicRun, depth } = path;
    let known = this.known.get(url);
    if (!known && !this.model && depth > 0 && role === "page" && !this.owns(url)) {
      this.handedOver.add(url);
      return;
    }
    if (known) {
      known.score += (score - known.score) / ++known.parents;
      known.offTopicRun = Math.min(known.offTopicRun, offTopicRun);
      known.depth = Math.min(known.depth, depth);
      known.foreignPriority = Math.max(known.foreignPriority, foreignPriority);
    } else known = this.#add(url, path, foreignPriority);
    if (depth === 0) this.seedSites.add(siteOf(url));
    if (!known.visit) this.onLink(known);
  }

  #visited({ clues, ...visit }: Visited): void {
    const { url, page, to } = visit;
    const known = this.#recall(url);
    const before = known.visit?.page;
    Object.assign(known, { visit, faults: 0, notBefore: 0 });
    if (known.visits++ > 0) this.superseded++;
    if (before) this.#count(url, before, -1);
    else if (page) this.traps.observe(url, page.skeleton);
    if (page) this.#count(url, page, 1);
    if (!this.model) return;
    if (to) this.model.redirect(url, to);
    if (!page || !clues || before) this.model.forget(url);
    else {
      const lesson = { url, isSeed: known.depth === 0, similarity: page.similarity, clues };
      for (const changed of this.model.learn(lesson, (link) => this.#isOpen(link))) {
        if (this.#isOpen(changed)) this.onLink(this.known.get(changed)!);
      }
    }
    if (to && this.#isOpen(to)) this.onLink(this.known.get(to)!);
  }

  #isOpen(url: string): boolean {
    const known = this.known.get(url);
    return known !== undefined && !known.visit;
  }

  #count(url: string, { similarity, digest, document }: StoredPage, step: 1 | -1): void {
    const { pages, similarities } = this.sites.get(siteOf(url)) ?? { pages: 0, similarities: 0 };
    this.pages += step;
    this.sites.set(siteOf(url), { pages: pages + step, similarities: similarities + step * similarity.score });
    if (document === undefined) return;
    for (const [holders, key] of [
      [this.byDigest, digest],
      [this.byDocument, document],
    ] as const) {
      if (step > 0) holders.set(key, url);
      else if (holders.get(key) === url) holders.delete(key);
    }
  }
}
