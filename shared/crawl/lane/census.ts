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
  disturbances: number;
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
  /** Rises whenever a change to one page may have consequences for another. */
  disturbances: number;
  /** A checkpoint keeps the largest. */
  readonly sites: Map<string, Site>;
  /** The URL in memory that holds each text and each document id. Undefined hides a holder that the spill names. */
  readonly holders: Record<Holding, Map<string, string | undefined>> = { digest: new Map(), document: new Map() };
  /** What has been added to the spill's counts. */
  readonly #counts = new Map<string, number>();
  readonly #spill: Spill;
  #gone: number;

  constructor(spill: Spill, saved?: SavedCensus) {
    this.#spill = spill;
    this.pages = saved?.pages ?? 0;
    this.#gone = saved?.gone ?? 0;
    this.disturbances = saved?.disturbances ?? 0;
    this.ownPages = saved?.ownPages ?? 0;
    this.sites = new Map(saved?.sites);
  }

  save(): SavedCensus {
    const { pages, ownPages, disturbances } = this;
    const sites = [...this.sites].sort(([, a], [, b]) => b.pages - a.pages).slice(0, REMEMBERED);
    return { pages, gone: this.#gone, ownPages, disturbances, sites };
  }

  /** What the spill must be told at a checkpoint. */
  get changes(): Changes {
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

  replace(before: Visited | undefined, visit: Visited, isOwn: boolean): void {
    for (const holding of HOLDINGS) {
      const [holders, old, key] = [this.holders[holding], claimOf(before, holding), claimOf(visit, holding)];
      // A check leaves the page as it was, and so takes nothing back from a URL that has taken it over.
      if (old === key && (key === undefined || holders.get(key) === visit.url || visit.page === before!.page)) continue;
      if (old !== undefined && holders.get(old) === visit.url) holders.set(old, undefined);
      if (key !== undefined) holders.set(key, visit.url);
      if (old !== undefined || this.#gone > 0) this.disturbances++;
    }
    if (before && isUnsettled(before) && !isUnsettled(visit) && isDerived(visit)) this.disturbances++;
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
    if (outcome === "duplicate") return;
    this.#add(`title ${page.title}`, step);
    if (outcome === "gone") this.#gone += step;
    else this.#add(originOf(url), step);
    if (outcome !== "gone" && hold?.symptom.sketch.length === 0)
      this.#add(`${originOf(url)} ${hold.symptom.title}`, step);
  }

  #add(name: string, step: number): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + step);
  }

  async #countOf(name: string): Promise<number> {
    return (await this.#spill.countOf(name)) + (this.#counts.get(name) ?? 0);
  }
}
