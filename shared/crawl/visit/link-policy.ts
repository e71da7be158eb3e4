import { normaliseUrl } from "../../text/url.ts";
import { type Factors, FOR_CRAWLING, relevance } from "../../topic/relevance.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import type { Path, UrlRecord } from "../lane/events.ts";
import { ranksLinks } from "../lane/load.ts";
import { recallUrls } from "../session/recall.ts";
import type { CrawlSession } from "../session/session.ts";
import type { Places } from "../spill/spill.ts";
import type { Analysed } from "./analyse.ts";
import type { Listed } from "./listing.ts";

export const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|css|js|woff2?|ttf|mp[34]|webm|mov|zip|gz|bz2|xz|7z|exe|dmg|iso|deb|rpm)$/i;
/** Some sites give every article a feed of its comments. */
const FEEDS_PER_HOST = 3;
/** A large site's sitemaps list millions of pages, few of them on any one topic. */
const FOCUSED_SITEMAPS = 5;
const DEEPEST_SITEMAP = 3;

/** Some links, and the chunks of those that are not in memory. */
export interface Located {
  links: string[];
  places: Places;
}

/** Decides which links are followed, and records them. */
export class LinkPolicy {
  readonly #session: CrawlSession;

  constructor(session: CrawlSession) {
    this.#session = session;
  }

  /** What `followPage` needs from the store. */
  async locateLinks({ links: given, feeds }: Analysed): Promise<Located> {
    const { lane } = this.#session;
    const links = lane.sessionIds.stripAll(given);
    return { links, places: await lane.locate([...links, ...feeds.slice(0, 1)]) };
  }

  /** `marked` is whether the user has marked the page on or off topic. */
  followPage(from: UrlRecord, analysed: Analysed & Located, factors: Factors, marked: boolean | undefined): void {
    const { places, feeds, features, similarity, skeleton } = analysed;
    const { threshold, overshoot, sitemaps } = this.#session.topic.crawl;
    const { model, listingsByHost, traps } = this.#session.lane;
    const score = relevance(factors, FOR_CRAWLING);
    const alive =
      marked ??
      (similarity.defined ||
        score >= threshold ||
        (features !== undefined && (model?.resemblance(features) ?? 0) >= threshold));
    const offTopicRun = alive ? 0 : from.offTopicRun + 1;
    // The feed goes first, so that the pages that it dates are read after it.
    const feed = alive && sitemaps ? feeds[0] : undefined;
    if (feed && (listingsByHost.get(new URL(feed).hostname) ?? 0) < FEEDS_PER_HOST)
      this.#follow(from, { links: [feed], places }, { role: "listing", score });
    if (offTopicRun <= overshoot)
      this.#follow(from, analysed, { score, offTopicRun }, traps.isBarren(from.url, skeleton));
  }

  /** Returns whether it lists a page that is new to the lane. */
  async followListed(from: UrlRecord, { pages, listings, dates }: Listed): Promise<boolean> {
    const { lane, pending, topic } = this.#session;
    await this.followSitemaps(from, listings);
    await recallUrls(pending, Object.keys(dates));
    const located = await this.#locate(pages);
    const hasNew = pages.some((url) => lane.owns(url) && !lane.has(url, located.places));
    // A sitemap says that a page exists, not that it is on topic.
    this.#follow(from, located, { score: isSiteSearch(topic) ? 1 : 0 }, false, dates);
    for (const url of Object.keys(dates)) {
      const record = lane.urls.get(url);
      // It was indexed before its date was known.
      if (record?.visit?.outcome === "indexed" && record.visit.page!.isUndated && lane.owns(url))
        pending.askAgain(record);
    }
    return hasNew;
  }

  /** For the links of a page that could not be read, which say nothing of the topic. */
  async followUnread(from: UrlRecord, links: string[]): Promise<void> {
    const offTopicRun = from.offTopicRun + (isSiteSearch(this.#session.topic) ? 0 : 1);
    if (offTopicRun <= this.#session.topic.crawl.overshoot)
      this.#follow(from, await this.#locate(links), { offTopicRun });
  }

  async followSitemaps(from: UrlRecord, references: string[]): Promise<void> {
    const sitemaps = references.flatMap((each) => normaliseUrl(each, from.url) ?? []);
    const wanted = isSiteSearch(this.#session.topic) ? sitemaps : sitemaps.slice(0, FOCUSED_SITEMAPS);
    if (from.depth <= DEEPEST_SITEMAP) this.#follow(from, await this.#locate(wanted), { role: "listing" });
  }

  /** For the address that takes another's place, as a redirect's does. It must have been recalled. */
  followInstead(from: UrlRecord, to: string): void {
    this.#follow(from, { links: [to], places: new Map() }, { role: from.role, depth: from.depth });
  }

  async #locate(links: string[]): Promise<Located> {
    return { links, places: await this.#session.lane.locate(links) };
  }

  /** Records those of `links` that are in scope and tell the lane something new. */
  #follow(
    from: UrlRecord,
    { links, places }: Located,
    how: Partial<Path>,
    isBarren = false,
    listed: Listed["dates"] = {},
  ): void {
    const { topic, lane, pending, scope } = this.#session;
    const ranked = ranksLinks(topic) && !from.visit;
    const urls = links.filter((url) => {
      if (lane.has(url, places)) return ranked && url !== from.url && this.#session.isWaiting(url, places);
      if (!scope.mayFetch(url, how.role)) pending.count({ url, outcome: "out-of-scope" });
      else if (how.role !== "listing" && NOT_A_PAGE.test(url)) pending.count({ url, outcome: "content-type" });
      else if (isBarren && lane.traps.hasBarrenShape(url)) pending.count({ url, outcome: "trap" });
      else return true;
      return false;
    });
    const { score, offTopicRun, depth, seed } = from;
    const fresh = Object.entries(listed).filter(([url]) => !lane.urls.get(url)?.published && scope.mayFetch(url));
    const dates = fresh.length > 0 ? Object.fromEntries(fresh) : undefined;
    pending.found(
      { kind: "found", urls, dates, role: "page", score, offTopicRun, depth: depth + 1, seed, ...how },
      places,
    );
  }
}
