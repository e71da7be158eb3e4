import { originOf, siteOf } from "../../text/url.ts";
import type { Changes, Spill } from "../spill/spill.ts";
import { HOLDINGS, type Holding, scoreOf, type UrlRecord, type Visited } from "./events.ts";
import { REMEMBERED } from "./working-set.ts";

export interface Site {
  pages: number;
  similarities: number;
}

interface SavedCensus {
  pages: number;
  gone: number;
  changes: number;
  disturbedAt: number;
  ownPages: number;
  sites: [string, Site][];
}

/** What a page holds in the index, if no other URL has taken it over. */
function claimOf(visit: Visited | undefined, holding: Holding): string | undefined {
  if (visit?.page?.document === undefined) return undefined;
  return holding === "digest" && visit.outcome === "gone" ? undefined : visit.page[holding];
}

/** Whether what became of it rests on another page. */
export const isDerived = ({ outcome, page }: Visited): boolean =>
  page !== undefined && (outcome === "duplicate" || outcome === "gone");

export const isUnsettled = ({ freshness }: Visited): boolean =>
  Boolean(freshness.hold || freshness.missed || freshness.again);

/** What a lane's visits add up to, in memory and spilled alike. */
export class Census {
  /** How many pages it has read. */
  pages: number;
  /** The same, but those from before the crawl spread count in the first lane alone. */
  ownPages: number;
  /** A checkpoint keeps the largest. */
  readonly sites: Map<string, Site>;
  /** The URL in memory that holds each text and each document id. Undefined hides a holder that the spill names. */
  readonly holders: Record<Holding, Map<string, string | undefined>> = { digest: new Map(), document: new Map() };
  /** What has been added to the spill's counts. */
  readonly #counts = new Map<string, number>();
  readonly #spill: Spill;
  #gone: number;
  /** How many times a text or a document id has changed hands, and the last of those times that mattered to a page. */
  #changes: number;
  #disturbedAt: number;
  /** The later changes, each under the name of the count of the pages that it would matter to. */
  readonly #unchecked = new Map<string, number>();

  constructor(spill: Spill, saved?: SavedCensus) {
    this.#spill = spill;
    this.pages = saved?.pages ?? 0;
    this.#gone = saved?.gone ?? 0;
    this.#changes = saved?.changes ?? 0;
    this.#disturbedAt = saved?.disturbedAt ?? 0;
    this.ownPages = saved?.ownPages ?? 0;
    this.sites = new Map(saved?.sites);
  }

  /** `lastDisturbance` must come first. */
  save(): SavedCensus {
    const { pages, ownPages } = this;
    const sites = [...this.sites].sort(([, a], [, b]) => b.pages - a.pages).slice(0, REMEMBERED);
    return { pages, gone: this.#gone, ownPages, changes: this.#changes, disturbedAt: this.#disturbedAt, sites };
  }

  /** What the spill must be told at a checkpoint. */
  get unspilled(): Changes {
    const released: Changes["released"] = [];
    for (const holding of HOLDINGS)
      for (const [key, url] of this.holders[holding]) if (url === undefined) released.push([holding, key]);
    return { released, counts: this.#counts };
  }

  siteOf(url: string): Site {
    return this.sites.get(siteOf(url)) ?? { pages: 0, similarities: 0 };
  }

  /** Whether a record in memory holds its page's text, or its document id. */
  holds({ url, visit }: UrlRecord, holding: Holding): boolean {
    const key = claimOf(visit, holding);
    return key !== undefined && this.holders[holding].get(key) === url;
  }

  /** Whether any URL holds this text or document id. */
  async isHeld(holding: Holding, key: string): Promise<boolean> {
    const holders = this.holders[holding];
    return (holders.has(key) ? holders.get(key) : await this.#spill.locateHolder(holding, key)) !== undefined;
  }

  holdingsOf(record: UrlRecord): Holding[] | undefined {
    return record.visit?.page && HOLDINGS.filter((holding) => this.holds(record, holding));
  }

  /** For a record that has come into memory. */
  admit({ url, visit }: UrlRecord, holdings: Holding[]): void {
    for (const holding of holdings) {
      const key = visit!.page![holding]!;
      if (!this.holders[holding].has(key)) this.holders[holding].set(key, url);
    }
  }

  /** Whether a title names one page of its site, duplicates aside. */
  async isOwnTitle(title: number): Promise<boolean> {
    return (await this.#countOf(`title ${title}`)) === 1;
  }

  /** How many pages an origin has, duplicates aside, or how many of them now show a symptom with no words. */
  pagesOf(origin: string, symptom?: number): Promise<number> {
    return this.#countOf(symptom === undefined ? origin : `${origin} ${symptom}`);
  }

  /** A number that rises whenever a change to one page has consequences for another. */
  async lastDisturbance(): Promise<number> {
    for (const [name, at] of this.#unchecked)
      if (at > this.#disturbedAt && (await this.#countOf(name)) > 0) this.#disturbedAt = at;
    this.#unchecked.clear();
    return this.#disturbedAt;
  }

  /** Only a new verdict takes back what another URL has taken over. A check or a new score does not. */
  replace(
    before: Visited | undefined,
    visit: Visited,
    { isOwn, isVerdict }: Record<"isOwn" | "isVerdict", boolean>,
  ): void {
    for (const holding of HOLDINGS) {
      const [holders, old, key] = [this.holders[holding], claimOf(before, holding), claimOf(visit, holding)];
      if (old === key && (key === undefined || !isVerdict || holders.get(key) === visit.url)) continue;
      if (old !== undefined && holders.get(old) === visit.url) holders.set(old, undefined);
      if (old !== undefined) this.#unchecked.set(`copies ${old}`, ++this.#changes);
      if (key === undefined) continue;
      if (holders.get(key) !== undefined) this.#disturbedAt = ++this.#changes;
      else if (holding === "digest" && this.#gone > 0) this.#unchecked.set(`gone ${key}`, ++this.#changes);
      holders.set(key, visit.url);
    }
    if (before && isUnsettled(before) && !isUnsettled(visit) && isDerived(visit)) this.#disturbedAt = ++this.#changes;
    if (before) this.#count(before, -1, isOwn);
    this.#count(visit, 1, isOwn);
  }

  #count({ url, outcome, page, freshness: { hold } }: Visited, step: 1 | -1, isOwn: boolean): void {
    if (!page) return;
    const { pages, similarities } = this.siteOf(url);
    this.pages += step;
    if (isOwn) this.ownPages += step;
    if (pages + step <= 0) this.sites.delete(siteOf(url));
    else this.sites.set(siteOf(url), { pages: pages + step, similarities: similarities + step * scoreOf(page) });
    if (page.canonical) this.#add(`copies ${page.canonical}`, step);
    if (outcome === "duplicate") this.#add(`copies ${page.digest}`, step);
    else this.#add(`title ${page.title}`, step);
    if (outcome === "gone") {
      this.#gone += step;
      this.#add(`gone ${page.digest}`, step);
    } else if (outcome !== "duplicate") {
      this.#add(originOf(url), step);
      if (hold?.symptom.sketch.length === 0) this.#add(`${originOf(url)} ${hold.symptom.title}`, step);
    }
  }

  #add(name: string, step: number): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + step);
  }

  async #countOf(name: string): Promise<number> {
    return (await this.#spill.countOf(name)) + (this.#counts.get(name) ?? 0);
  }
}
