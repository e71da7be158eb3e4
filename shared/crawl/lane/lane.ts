import { hashText } from "../../text/hash.ts";
import { hostOf, siteOf } from "../../text/url.ts";
import type { Factors } from "../../topic/relevance.ts";
import type { Similarity } from "../../topic/similarity.ts";
import { mayHaveSessionId, SessionIds } from "../frontier/session-ids.ts";
import { TrapDetector } from "../frontier/traps.ts";
import type { LinkModel } from "../links/model.ts";
import type { Chunk } from "../spill/chunk.ts";
import type { Places, Spill } from "../spill/spill.ts";
import { Census, isDerived } from "./census.ts";
import type { Found, LaneEvent, Path, Recalled, Revised, StoredRecord, UrlRecord, Visited } from "./events.ts";
import { latest, WEIGHTS, WORKING_SET } from "./working-set.ts";

export const hasLivePage = ({ visit }: UrlRecord): boolean => visit?.page !== undefined && visit.outcome !== "gone";

/** Which of a topic's lanes this is. */
export interface Share {
  number: number;
  of: number;
}

/** A host belongs to one lane, which therefore sees all of a site. */
export const laneOf = (url: string, lanes: number): number => (lanes === 1 ? 0 : hashText(siteOf(url)) % lanes);

/** A URL and those that its redirects lead through, as far as they are in memory. */
export function redirectChainOf(lane: Lane, url: string): string[] {
  const chain = new Set([url]);
  // A set's iterator also visits what is added on the way, and so ends at a loop.
  for (const each of chain) chain.add(lane.urls.get(each)?.visit?.to ?? each);
  return [...chain];
}

/** All of a lane but its records, its spill and its link model. */
export interface SavedLane {
  size: number;
  census: ReturnType<Census["save"]>;
  traps: ReturnType<TrapDetector["save"]>;
  sessionIds: ReturnType<SessionIds["save"]>;
  seedSites: string[];
  listingsByHost: [string, number][];
}

/**
 * What a lane knows. Between checkpoints it changes only by `apply`, which reads nothing from the store. So whoever
 * makes an event must first have recalled the records that it is about, and have seen that a new URL is in no chunk.
 */
export class Lane {
  readonly share: Share;
  model: LinkModel | undefined;
  /** The working set: its own URLs that are in memory, and those of other lanes that it must rank. */
  readonly urls = new Map<string, UrlRecord>();
  readonly spill: Spill;
  /** The other lanes' URLs that it has handed over since the checkpoint, where it does not rank them. */
  readonly handedOver = new Set<string>();
  census!: Census;
  traps!: TrapDetector;
  sessionIds!: SessionIds;
  seedSites!: Set<string>;
  listingsByHost!: Map<string, number>;
  /** How many URLs it has found. */
  size!: number;
  /** Since the checkpoint: the weight of what was new and of what was recalled, and the events that replaced others. */
  tail!: { added: number; recalled: number; superseded: number };
  /** Told of each record that is new in memory, or whose priority may have changed. */
  onLink: (record: UrlRecord) => void = () => {};

  constructor(
    share: Share,
    spill: Spill,
    model: LinkModel | undefined,
    saved?: SavedLane,
    records: StoredRecord[] = [],
  ) {
    this.share = share;
    this.spill = spill;
    this.model = model;
    this.restart(saved, records);
  }

  save(): SavedLane {
    return {
      size: this.size,
      census: this.census.save(),
      traps: this.traps.save(),
      sessionIds: this.sessionIds.save(),
      seedSites: [...this.seedSites],
      listingsByHost: latest(this.listingsByHost),
    };
  }

  /** Becomes what a checkpoint holds. */
  restart(saved: SavedLane | undefined, records: StoredRecord[]): void {
    this.size = saved?.size ?? 0;
    this.census = new Census(this.spill, saved?.census);
    this.traps = new TrapDetector(saved?.traps);
    this.sessionIds = new SessionIds(saved?.sessionIds);
    this.seedSites = new Set(saved?.seedSites);
    this.listingsByHost = new Map(saved?.listingsByHost);
    this.tail = { added: 0, recalled: 0, superseded: 0 };
    this.handedOver.clear();
    this.urls.clear();
    this.model?.forgetAll();
    for (const record of records) this.#admit(record);
  }

  /** Nothing more should be taken into memory before a checkpoint. */
  get isFull(): boolean {
    return this.tail.added + this.tail.recalled > WORKING_SET.full;
  }

  owns(url: string): boolean {
    return laneOf(url, this.share.of) === this.share.number;
  }

  /** Its own URLs in memory that have an outcome. */
  *visited(): Generator<UrlRecord> {
    for (const record of this.urls.values()) if (record.visit && this.owns(record.url)) yield record;
  }

  /** The chunk of each of these URLs that is its own and has left memory. */
  locate(urls: string[]): Promise<Places> {
    return this.spill.locate(this.spill.chunks.size === 0 ? [] : urls.filter((url) => this.#isAway(url)));
  }

  /** Whether it has found a URL that was located. */
  has(url: string, places: Places): boolean {
    return this.urls.has(url) || places.has(url) || this.handedOver.has(url);
  }

  /** A chunk's records that are its own and still stand, to be read and not changed. */
  read(chunk: Chunk, wanted: (record: StoredRecord) => boolean = () => true): Promise<StoredRecord[]> {
    return this.spill.read(chunk, (record) => wanted(record) && this.#isAway(record.url));
  }

  /** A record wherever it is, to be read and not changed. */
  async find(url: string): Promise<UrlRecord | undefined> {
    const chunk = (await this.locate([url])).get(url);
    return chunk ? (await this.read(chunk, (record) => record.url === url))[0] : this.urls.get(url);
  }

  /** Whether a change to another page, or a session id that is learnt, could change what becomes of this one. */
  isDependent(record: UrlRecord): boolean {
    const { url, visit } = record;
    if (!visit?.page) return false;
    const isSuperseded = visit.outcome === "indexed" && !this.census.holds(record, "document");
    return isDerived(visit) || isSuperseded || mayHaveSessionId(url) || this.sessionIds.find(url) !== undefined;
  }

  stored(record: UrlRecord): StoredRecord {
    return { holds: this.census.holdingsOf(record), link: this.model?.saveLink(record.url), ...record };
  }

  factorsOf(record: UrlRecord, similarity: Similarity): Factors {
    const { pages, similarities } = this.census.siteOf(record.url);
    return {
      similarity,
      surroundings: record.depth === 0 ? similarity.score : record.score,
      site: (similarities + similarity.score) / (pages + 1),
    };
  }

  apply(event: LaneEvent): void {
    if (event.kind === "found") this.#found(event);
    else if (event.kind === "recalled") this.#recalled(event);
    else {
      this.tail.added++;
      if (event.kind === "embedded") this.#announce(this.model?.learnTexts(event.sketches, event.model) ?? []);
      // A lane of format 1 starts as a copy of the first lane, with visits to what is now another's.
      else this.#update(this.urls.get(event.url) ?? this.#add(event.url, UNKNOWN_PATH, 0), event);
    }
  }

  #update(record: UrlRecord, event: Extract<LaneEvent, { url: string }>): void {
    if (record.visit || event.kind !== "visited") this.tail.superseded++;
    if (event.kind === "visited") this.#visited(record, event);
    else if (event.kind === "revised") this.#revised(record, event);
    else {
      if (event.kind === "postponed") Object.assign(record, { faults: record.faults + 1, notBefore: event.until });
      else this.#conclude(record, { ...record.visit!, freshness: event.freshness });
      if (record.visit?.freshness.again) this.onLink(record);
    }
  }

  get #linkWeight(): number {
    return this.model ? WEIGHTS.rankedLink : WEIGHTS.link;
  }

  #isAway(url: string): boolean {
    return !this.urls.has(url) && this.owns(url);
  }

  #admit({ holds, link, ...record }: StoredRecord): UrlRecord {
    this.urls.set(record.url, record);
    if (holds) this.census.admit(record, holds);
    if (link) this.model?.restoreLink(record.url, link);
    return record;
  }

  #recalled({ chunk, records, isDrained }: Recalled): void {
    this.spill.shrink(chunk, isDrained ? Infinity : records.length);
    for (const stored of records) {
      const record = this.#admit(stored);
      if (stored.link) this.model?.rescore(record.url);
      this.tail.recalled += record.visit ? WEIGHTS.recalledPage : this.#linkWeight;
      this.onLink(record);
    }
  }

  #add(url: string, { role, score, offTopicRun, depth, seed }: Path, foreignPriority: number): UrlRecord {
    const record = {
      url,
      role,
      score,
      offTopicRun,
      depth,
      seed,
      order: this.size++,
      parents: 1,
      foreignPriority,
      faults: 0,
      notBefore: 0,
      visit: undefined,
    };
    this.urls.set(url, record);
    this.tail.added += this.#linkWeight;
    if (role === "listing") this.listingsByHost.set(hostOf(url), (this.listingsByHost.get(hostOf(url)) ?? 0) + 1);
    return record;
  }

  #found(found: Found): void {
    const { urls, priorities, dates, requeued = [], role, score, offTopicRun, depth } = found;
    this.tail.added += WEIGHTS.mention * urls.length;
    for (const chunk of requeued) this.spill.shrink(chunk, 1);
    for (const [at, url] of urls.entries()) {
      const foreignPriority = priorities?.[at] ?? 0;
      let record = this.urls.get(url);
      if (!record && !this.model && depth > 0 && role === "page" && !this.owns(url)) {
        this.handedOver.add(url);
        continue;
      }
      if (record) {
        record.score += (score - record.score) / ++record.parents;
        record.offTopicRun = Math.min(record.offTopicRun, offTopicRun);
        record.depth = Math.min(record.depth, depth);
        record.foreignPriority = Math.max(record.foreignPriority, foreignPriority);
      } else record = this.#add(url, found, foreignPriority);
      if (depth === 0) this.seedSites.add(siteOf(url));
      if (!record.visit) this.onLink(record);
    }
    for (const url in dates) if (this.urls.has(url)) this.urls.get(url)!.published = dates[url];
  }

  #visited(record: UrlRecord, { features, ...visit }: Visited): void {
    const { url, page, to, sessionId } = visit;
    const before = record.visit?.page;
    this.#conclude(record, visit, true);
    if (page && page.skeleton !== before?.skeleton) this.traps.observe(url, page);
    if (page && !before) this.sessionIds.observe(url, page.skeleton);
    if (sessionId) this.sessionIds.add(url, sessionId);
    if (!this.model) return;
    if (to) this.model.redirect(url, to);
    if (!page || !features || before) this.model.forget(url);
    else this.#announce(this.model.learn(this.model.exampleOf(record, features), (link) => this.#isOpen(link)));
    if (to) this.#announce([to]);
  }

  #revised(record: UrlRecord, { score, withdrawn }: Revised): void {
    const visit = { ...record.visit!, page: { ...record.visit!.page!, score } };
    if (withdrawn) visit.page.document = undefined;
    if (withdrawn && visit.outcome === "indexed") visit.outcome = "off-topic";
    this.#conclude(record, visit);
  }

  #conclude(record: UrlRecord, visit: Visited, isVerdict = false): void {
    this.census.replace(record.visit, visit, { isOwn: this.owns(record.url), isVerdict });
    record.visit = visit;
    record.faults = record.notBefore = 0;
  }

  #announce(changed: Iterable<string>): void {
    for (const url of changed) if (this.#isOpen(url)) this.onLink(this.urls.get(url)!);
  }

  #isOpen(url: string): boolean {
    const record = this.urls.get(url);
    return record !== undefined && !record.visit;
  }
}

const UNKNOWN_PATH: Path = { role: "page", score: 0, offTopicRun: 0, depth: 1, seed: 0 };
