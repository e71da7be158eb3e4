import { hashText } from "../../text/hash.ts";
import { hostOf, siteOf } from "../../text/url.ts";
import { unpackVector } from "../../text/vector.ts";
import type { Factors } from "../../topic/relevance.ts";
import type { Similarity } from "../../topic/similarity.ts";
import { SessionIds } from "../frontier/session-ids.ts";
import { TrapDetector } from "../frontier/traps.ts";
import type { LinkModel } from "../links/model.ts";
import { type Embedded, type LaneEvent, type Path, type Revised, scoreOf, type Visited } from "./events.ts";
import { UrlSet } from "./url-set.ts";

/** What a lane knows of one URL. Its `score` is the mean over the pages seen linking to it. */
export interface UrlRecord extends Path {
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
  /** The day that a feed gives it. */
  published?: string;
}

export const hasLivePage = ({ visit }: UrlRecord): boolean => visit?.page !== undefined && visit.outcome !== "gone";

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
  readonly urls = new Map<string, UrlRecord>();
  /** The rest of the other lanes' URLs that it has found, so that each is handed over once. */
  readonly handedOver = new UrlSet();
  readonly traps = new TrapDetector();
  readonly sessionIds = new SessionIds();
  readonly sites = new Map<string, Site>();
  readonly seedSites = new Set<string>();
  readonly listingsByHost = new Map<string, number>();
  /** The URL that holds each text, and each document id, in the index. */
  readonly byDigest = new Map<string, string>();
  readonly byDocument = new Map<string, string>();
  /** How many pages have each title, duplicates aside. */
  readonly #titles = new Map<number, number>();
  /** The id of the sentence model whose vectors the link model takes. */
  readonly #sentenceModel: string | undefined;
  /** How many pages it has read. */
  pages = 0;
  /** Events that a rewrite of the journal would drop. */
  superseded = 0;
  /** Told of each link that is new, or whose priority may have changed. */
  onLink: (record: UrlRecord) => void = () => {};

  constructor(share: Share, model: LinkModel | undefined, sentenceModel?: string) {
    this.#sentenceModel = sentenceModel;
    this.share = share;
    this.model = model;
  }

  /** How many URLs it has found. */
  get size(): number {
    return this.urls.size + this.handedOver.size;
  }

  has(url: string): boolean {
    return this.urls.has(url) || this.handedOver.has(url);
  }

  owns(url: string): boolean {
    return laneOf(url, this.share.of) === this.share.number;
  }

  /** Its own URLs that have an outcome. */
  *visited(): Generator<UrlRecord> {
    for (const record of this.urls.values()) if (record.visit && this.owns(record.url)) yield record;
  }

  /** Whether a title names one page of its site. */
  isOwnTitle(title: number): boolean {
    return this.#titles.get(title) === 1;
  }

  apply(event: LaneEvent): void {
    if (event.kind === "found") {
      event.urls.forEach((url, i) => void this.#found(url, event, event.priorities?.[i]));
      for (const url in event.dates) if (this.urls.has(url)) this.urls.get(url)!.published = event.dates[url];
    } else if (event.kind === "visited") this.#visited(event);
    else if (event.kind === "embedded") this.#embedded(event);
    else if (event.kind === "revised") this.#revised(event);
    else {
      const record = this.#recall(event.url);
      this.superseded++;
      if (event.kind === "postponed") Object.assign(record, { faults: record.faults + 1, notBefore: event.until });
      else Object.assign(record, { faults: 0, notBefore: 0, visit: { ...record.visit, freshness: event.freshness } });
      if (record.visit?.freshness.again) this.onLink(record);
    }
  }

  factorsOf(record: UrlRecord, similarity: Similarity): Factors {
    const { pages, similarities } = this.sites.get(siteOf(record.url)) ?? { pages: 0, similarities: 0 };
    return {
      similarity,
      surroundings: record.depth === 0 ? similarity.score : record.score,
      site: (similarities + similarity.score) / (pages + 1),
    };
  }

  /** A lane's journal starts as a copy of the first lane's, with visits to what is now another's. */
  #recall(url: string): UrlRecord {
    return this.urls.get(url) ?? this.#add(url, { role: "page", score: 0, offTopicRun: 0, depth: 1, seed: 0 }, 0);
  }

  #add(url: string, { role, score, offTopicRun, depth, seed }: Path, foreignPriority: number): UrlRecord {
    const record = {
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
    this.urls.set(url, record);
    if (role === "listing") this.listingsByHost.set(hostOf(url), (this.listingsByHost.get(hostOf(url)) ?? 0) + 1);
    return record;
  }

  #found(url: string, path: Path, foreignPriority = 0): void {
    const { role, score, offTopicRun, depth } = path;
    let record = this.urls.get(url);
    if (!record && !this.model && depth > 0 && role === "page" && !this.owns(url)) {
      this.handedOver.add(url);
      return;
    }
    if (record) {
      record.score += (score - record.score) / ++record.parents;
      record.offTopicRun = Math.min(record.offTopicRun, offTopicRun);
      record.depth = Math.min(record.depth, depth);
      record.foreignPriority = Math.max(record.foreignPriority, foreignPriority);
    } else record = this.#add(url, path, foreignPriority);
    if (depth === 0) this.seedSites.add(siteOf(url));
    if (!record.visit) this.onLink(record);
  }

  #visited({ features, ...visit }: Visited): void {
    const { url, page, to, sessionId } = visit;
    const record = this.#recall(url);
    const before = record.visit?.page;
    if (record.visit) this.#count(record.visit, -1);
    this.#count(visit, 1);
    Object.assign(record, { visit, faults: 0, notBefore: 0 });
    if (record.visits++ > 0) this.superseded++;
    if (page && page.skeleton !== before?.skeleton) this.traps.observe(url, page);
    if (page && !before) this.sessionIds.observe(url, page.skeleton);
    if (sessionId) this.sessionIds.add(url, sessionId);
    if (!this.model) return;
    if (to) this.model.redirect(url, to);
    if (!page || !features || before) this.model.forget(url);
    else {
      const { similarity, embedding, isPortal } = page;
      const packed = embedding?.model === this.#sentenceModel ? embedding?.packed : undefined;
      const vector = packed === undefined ? undefined : unpackVector(packed);
      const example = { url, isSeed: record.depth === 0, isPortal, similarity, vector, features };
      this.#announce(this.model.learn(example, (link) => this.#isOpen(link)));
    }
    if (to) this.#announce([to]);
  }

  #embedded({ model, sketches }: Embedded): void {
    if (this.model && model === this.#sentenceModel) this.#announce(this.model.learnTexts(sketches));
  }

  #announce(changed: Iterable<string>): void {
    for (const url of changed) if (this.#isOpen(url)) this.onLink(this.urls.get(url)!);
  }

  #revised({ url, score, withdrawn }: Revised): void {
    const record = this.#recall(url);
    const visit = { ...record.visit!, page: { ...record.visit!.page!, score } };
    if (withdrawn) visit.page.document = undefined;
    if (withdrawn && visit.outcome === "indexed") visit.outcome = "off-topic";
    this.#count(record.visit!, -1);
    this.#count(visit, 1);
    record.visit = visit;
    this.superseded++;
  }

  #isOpen(url: string): boolean {
    const record = this.urls.get(url);
    return record !== undefined && !record.visit;
  }

  #count({ url, outcome, page }: Visited, step: 1 | -1): void {
    if (!page) return;
    const { digest, title, document } = page;
    const titled = (this.#titles.get(title) ?? 0) + (outcome === "duplicate" ? 0 : step);
    if (titled > 0) this.#titles.set(title, titled);
    else this.#titles.delete(title);
    const { pages, similarities } = this.sites.get(siteOf(url)) ?? { pages: 0, similarities: 0 };
    this.pages += step;
    this.sites.set(siteOf(url), { pages: pages + step, similarities: similarities + step * scoreOf(page) });
    if (document === undefined) return;
    const note = (holders: Map<string, string>, key: string): void => {
      if (step > 0) holders.set(key, url);
      else if (holders.get(key) === url) holders.delete(key);
    };
    note(this.byDocument, document);
    if (outcome !== "gone") note(this.byDigest, digest);
  }
}
