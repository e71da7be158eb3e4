import { fetchHop, type Hop } from "../fetch/client.ts";
import { robotsOf } from "../fetch/robots.ts";
import { robotsDirectives } from "../page/html.ts";
import { isReadable } from "../page/read.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { hostOf, normaliseUrl, siteOf } from "../text/url.ts";
import { isSiteSearch, scopeOf, type Topic } from "../topic/definition.ts";
import { FOR_CRAWLING, FOR_RANKING, isOnTopic, relevance } from "../topic/relevance.ts";
import { type Analysed, analysePage } from "./analyse.ts";
import type { Found } from "./events.ts";
import type { Harvest } from "./harvest.ts";
import type { Known } from "./lane.ts";
import { MAX_SITEMAP_BYTES, readSitemap } from "./sitemap.ts";

const MAX_FAULTS = 3;
const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|css|js|woff2?|ttf|mp[34]|webm|mov|zip|gz|bz2|xz|7z|exe|dmg|iso|deb|rpm)$/i;

/** Takes one URL from the frontier to its outcome. */
export class Visitor {
  readonly #platform: Platform;
  readonly #topic: Topic;
  readonly #harvest: Harvest;
  readonly #signal: AbortSignal;
  readonly #seedSites: Set<string> | undefined;

  constructor(platform: Platform, topic: Topic, harvest: Harvest, signal: AbortSignal) {
    this.#platform = platform;
    this.#topic = topic;
    this.#harvest = harvest;
    this.#signal = signal;
    const sites = topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []).map(siteOf);
    this.#seedSites = scopeOf(topic) === "seed-hosts" ? new Set(sites) : undefined;
  }

  async visit(known: Known): Promise<void> {
    const harvest = this.#harvest;
    if (harvest.lane.traps.isTrap(known.url)) return harvest.conclude(known.url, "trap");
    const url = new URL(known.url);
    const waiting = { patienceMs: this.#platform.config.delayMs + 2 * SECOND, signal: this.#signal };
    const limits = known.role === "page" ? { accepts: isReadable } : { maxBytes: MAX_SITEMAP_BYTES };
    const fetched = await fetchHop(this.#platform, url, { ...waiting, ...limits });
    if (fetched.kind !== "page") return this.#missed(known, fetched);
    if (known.role === "sitemap") return this.#readSitemap(known, fetched.body);
    const { defining, positive, negative, senses } = this.#topic;
    const analysed = await this.#platform.compute(analysePage, {
      raw: { url: known.url, type: fetched.type, body: fetched.body },
      terms: { defining, positive, negative, senses },
    });
    const robots =
      known.depth === 0 && this.#topic.crawl.sitemaps ? await robotsOf(this.#platform, url, waiting) : undefined;
    harvest.tally.fetched++;
    if ("unreadable" in analysed) return harvest.conclude(known.url, "unreadable", analysed.unreadable);
    if (analysed.refresh && analysed.refresh !== known.url) return this.#redirect(known, analysed.refresh);
    const header = robotsDirectives(fetched.headers["x-robots-tag"] ?? "");
    const links = header.nofollow ? [] : analysed.links;
    this.#judge(known, { ...analysed, links, noindex: analysed.noindex || header.noindex }, fetched.type);
    const sitemaps =
      robots?.kind === "rules" ? robots.rules.sitemaps.flatMap((each) => normaliseUrl(each, known.url) ?? []) : [];
    this.#follow(known, sitemaps, { role: "sitemap" });
  }

  #missed(known: Known, fetched: Exclude<Hop, { kind: "page" }>): void {
    const harvest = this.#harvest;
    if (fetched.kind === "redirect") this.#redirect(known, normaliseUrl(fetched.to.href));
    else if (fetched.kind === "refused") harvest.conclude(known.url, fetched.by, fetched.reason);
    else if (fetched.kind === "unchanged") harvest.conclude(known.url, "failed", "HTTP 304");
    else if (fetched.kind === "retry" && !fetched.fault) {
      harvest.lane.frontier.rest(hostOf(known.url), fetched.after - this.#platform.config.delayMs);
      harvest.lane.enqueue(known);
    } else if (fetched.kind === "retry" && known.faults < MAX_FAULTS) {
      const until = Math.max(fetched.after, this.#platform.now() + SECOND * 2 ** known.faults);
      harvest.record({ kind: "postponed", url: known.url, until });
    } else harvest.conclude(known.url, "failed", fetched.reason);
  }

  #redirect(known: Known, to: string | undefined): void {
    this.#harvest.conclude(known.url, "redirect", `leads to ${to}`);
    if (to) this.#follow(known, [to], { role: known.role, depth: known.depth });
  }

  async #readSitemap(known: Known, body: Buffer): Promise<void> {
    const listed = await readSitemap(body, known.url).catch(reasonOf);
    if (typeof listed === "string") return this.#harvest.conclude(known.url, "unreadable", listed || "too large");
    this.#harvest.conclude(known.url, "sitemap");
    this.#follow(known, listed.sitemaps, { role: "sitemap" });
    // A sitemap says that a page exists, not that it is on topic.
    this.#follow(known, listed.pages, isSiteSearch(this.#topic) ? {} : { score: 0 });
  }

  #judge(known: Known, analysed: Analysed, type: string): void {
    const harvest = this.#harvest;
    const { lane, gathered } = harvest;
    const { content, similarity, digest, fingerprint, canonical } = analysed;
    const { threshold, overshoot } = this.#topic.crawl;
    const factors = lane.factorsOf(known, similarity);
    const copy = { ...gathered.copies.add(analysed.packed), type };
    const page = { similarity: similarity.score, digest, copy, at: this.#platform.now() };
    const original = lane.digests.get(digest);
    if (analysed.noindex) harvest.conclude(known.url, "noindex", undefined, page);
    else if (original && original !== known.url)
      harvest.conclude(known.url, "duplicate", `the same as ${original}`, page);
    else if (!isOnTopic(factors, threshold)) harvest.conclude(known.url, "off-topic", undefined, page);
    else {
      const url = canonical && siteOf(canonical) === siteOf(known.url) ? canonical : known.url;
      const score = relevance(factors, FOR_RANKING);
      gathered.documents.push({ ...content, id: url, url, relevance: score, fingerprint, copy, storedAt: page.at });
      harvest.conclude(known.url, "indexed", undefined, page);
    }
    const score = relevance(factors, FOR_CRAWLING);
    const offTopicRun = score >= threshold || similarity.defined ? 0 : known.offTopicRun + 1;
    if (offTopicRun <= overshoot) this.#follow(known, analysed.links, { score, offTopicRun });
  }

  #follow(from: Known, links: string[], how: Partial<Found>): void {
    const { lane } = this.#harvest;
    const siteSearch = isSiteSearch(this.#topic);
    const urls = links.filter((url) => {
      const known = lane.known.get(url);
      // Another link to a waiting page is news only where links are ranked.
      if (known) return !siteSearch && !known.visit;
      if (this.#seedSites?.has(siteOf(url)) === false) this.#harvest.countSkip("out-of-scope", url);
      else if (how.role !== "sitemap" && NOT_A_PAGE.test(url)) this.#harvest.countSkip("content-type", url);
      else return true;
      return false;
    });
    if (urls.length === 0) return;
    const { depth, seed, offTopicRun, parents, parentScores } = from;
    const inherited = { role: "page", score: parentScores / parents, offTopicRun, depth: depth + 1, seed } as const;
    this.#harvest.record({ ...inherited, ...how, kind: "found", urls });
  }
}
