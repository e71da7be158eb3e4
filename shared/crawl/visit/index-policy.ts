import { robotsDirectives } from "../../page/robots.ts";
import { normaliseUrl, siteOf } from "../../text/url.ts";
import { scopeOf, type Topic } from "../../topic/definition.ts";
import { type Factors, FOR_CRAWLING, FOR_RANKING, isOnTopic, relevance } from "../../topic/relevance.ts";
import type { Scoring } from "../../topic/scoring.ts";
import type { Path, StoredPage, Visited } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";
import { ranksLinks } from "../lane/load.ts";
import type { PendingBatch } from "../session/pending-batch.ts";
import type { Analysed } from "./analyse.ts";

export type Verdict = Pick<Visited, "outcome" | "detail" | "page" | "features">;

const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|css|js|woff2?|ttf|mp[34]|webm|mov|zip|gz|bz2|xz|7z|exe|dmg|iso|deb|rpm)$/i;
/** Some sites give every article a feed of its comments. */
const FEEDS_PER_HOST = 3;

/** The URL that a page is indexed under. A canonical link to another site, or from every page to home, is a mistake. */
function documentIdOf(url: string, canonical: string | undefined): string {
  if (!canonical || siteOf(canonical) !== siteOf(url)) return url;
  const isHome = (page: string): boolean => /^\/((index|default)\.\w+)?$/.test(new URL(page).pathname);
  return isHome(canonical) && !isHome(url) ? url : canonical;
}

/** Decides what becomes of a page that has been read, and which of its links to follow. */
export class IndexPolicy {
  readonly #topic: Topic;
  readonly #scoring: Scoring;
  readonly #pending: PendingBatch;
  /** Undefined when the whole web is in scope. */
  readonly #sites: Set<string> | undefined;

  constructor(topic: Topic, scoring: Scoring, pending: PendingBatch) {
    this.#topic = topic;
    this.#scoring = scoring;
    this.#pending = pending;
    const given = new Set(topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []).map(siteOf));
    if (scopeOf(topic) === "seed-hosts") this.#sites = given.size > 0 ? given : pending.lane.seedSites;
  }

  isInScope(url: string): boolean {
    return this.#sites?.has(siteOf(url)) ?? true;
  }

  /** Indexes the page or takes it out of the index, and records its links. The caller records the verdict. */
  decide(record: UrlRecord, analysed: Analysed, stored: Pick<StoredPage, "copy" | "robots" | "firstAt">): Verdict {
    const { content, similarity, digest, skeleton, fingerprint, features } = analysed;
    const header = robotsDirectives(stored.robots ?? "");
    const factors = this.#pending.lane.factorsOf(record, similarity);
    const id = documentIdOf(record.url, analysed.canonical);
    const marked = this.#scoring.marks.get(id);
    const page = { ...stored, similarity, digest, skeleton, scoring: this.#scoring.version };
    if (!header.nofollow) this.#followLinks(record, analysed, factors, marked);
    const original = this.#originalOf(record.url, id, digest);
    const rejected = (outcome: Verdict["outcome"], detail?: string): Verdict => {
      this.withdraw(record);
      return { outcome, detail, page, features };
    };
    if (analysed.noindex || header.noindex) return rejected("noindex");
    if (original) return rejected("duplicate", `the same as ${original}`);
    if (!(marked ?? isOnTopic(factors, this.#topic.crawl.threshold)))
      return rejected("off-topic", marked === false ? "marked so" : undefined);
    const score = marked ? 1 : relevance(factors, FOR_RANKING);
    const before = record.visit?.page;
    if (before?.document !== id) this.withdraw(record);
    const isIndexed = before?.document === id && before.copy === stored.copy;
    const document = {
      ...content,
      id,
      url: id,
      relevance: score,
      fingerprint,
      copy: stored.copy,
      storedAt: stored.firstAt,
    };
    this.#pending.change(isIndexed ? { id, relevance: score } : document);
    return { outcome: "indexed", page: { ...page, document: id }, features };
  }

  /** Takes a URL's document out of the index, if it has one. */
  withdraw({ url, visit }: UrlRecord): void {
    const id = visit?.page?.document;
    if (id !== undefined && this.#pending.lane.byDocument.get(id) === url) this.#pending.change({ id, remove: true });
  }

  /** Records those of `links` that are in scope and tell the lane something new. */
  follow(from: UrlRecord, links: string[], how: Partial<Path>): void {
    const pending = this.#pending;
    const { lane } = pending;
    const ranked = ranksLinks(this.#topic) && !from.visit;
    const urls = links.filter((url) => {
      const record = lane.urls.get(url);
      if (record) return ranked && !record.visit && url !== from.url;
      if (lane.handedOver.has(url)) return false;
      if (!this.isInScope(url)) pending.countSkip("out-of-scope", url);
      else if (how.role !== "listing" && NOT_A_PAGE.test(url)) pending.countSkip("content-type", url);
      else if (lane.traps.perpetuates(from.url, url)) pending.countSkip("trap", url);
      else return true;
      return false;
    });
    const { score, offTopicRun, depth, seed } = from;
    pending.found({ kind: "found", urls, role: "page", score, offTopicRun, depth: depth + 1, seed, ...how });
  }

  /** The other URL that already gives this page's result. The page that a canonical link names goes before the rest. */
  #originalOf(url: string, id: string, digest: string): string | undefined {
    const { byDigest, byDocument } = this.#pending.lane;
    const holders = [byDigest.get(digest), id === url ? undefined : byDocument.get(id)];
    return holders.find((holder) => holder !== undefined && holder !== url);
  }

  #followLinks(
    record: UrlRecord,
    { links, feeds, features, similarity }: Analysed,
    factors: Factors,
    marked: boolean | undefined,
  ): void {
    const { threshold, overshoot, sitemaps } = this.#topic.crawl;
    const { model, listingsByHost } = this.#pending.lane;
    const score = relevance(factors, FOR_CRAWLING);
    const alive =
      marked ??
      (similarity.defined ||
        score >= threshold ||
        (features !== undefined && (model?.resemblance(features) ?? 0) >= threshold));
    const offTopicRun = alive ? 0 : record.offTopicRun + 1;
    if (offTopicRun <= overshoot) this.follow(record, links, { score, offTopicRun });
    const feed = alive && sitemaps ? feeds[0] : undefined;
    if (feed && (listingsByHost.get(new URL(feed).hostname) ?? 0) < FEEDS_PER_HOST)
      this.follow(record, [feed], { role: "listing", score });
  }
}
