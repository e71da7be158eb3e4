import { fetchPageHop } from "../../fetch/fetch-page.ts";
import { type Failure, type Hop, isPassing } from "../../fetch/outcome.ts";
import { robotsOf } from "../../fetch/robots.ts";
import { findDocument } from "../../index/reader.ts";
import { isReadable } from "../../page/read.ts";
import type { Platform } from "../../ports/platform.ts";
import { SECOND } from "../../text/duration.ts";
import { hostOf, normaliseUrl } from "../../text/url.ts";
import { isSiteSearch, type Topic } from "../../topic/definition.ts";
import type { Scoring } from "../../topic/scoring.ts";
import { conditionalHeaders, freshnessAfter } from "../frontier/freshness.ts";
import type { Frontier } from "../frontier/frontier.ts";
import type { Skip, Visited } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";
import { ranksLinks } from "../lane/load.ts";
import type { PendingBatch } from "../session/pending-batch.ts";
import { analysePage } from "./analyse.ts";
import type { HostBackoff } from "./host-backoff.ts";
import { IndexPolicy } from "./index-policy.ts";
import { isListingType, MAX_LISTING_BYTES, readListing } from "./listing.ts";

type Fetched<Kind> = Extract<Hop, { kind: Kind }>;

const MAX_FAULTS = 3;
/** A host that says when to come back is believed for longer. */
const MAX_PAUSES = 8;
const MAX_REDIRECTS = 10;
/** A large site's sitemaps list millions of pages, few of them on any one topic. */
const FOCUSED_SITEMAPS = 5;

export interface VisitorParts {
  platform: Platform;
  topic: Topic;
  scoring: Scoring;
  pending: PendingBatch;
  frontier: Frontier;
  backoff: HostBackoff;
  signal: AbortSignal;
}

/** Takes one URL from the frontier to its outcome. */
export class Visitor {
  readonly #parts: VisitorParts;
  readonly #policy: IndexPolicy;
  /** How many redirects in a row led to each waiting URL. */
  readonly #hops = new Map<string, number>();

  constructor(parts: VisitorParts) {
    this.#parts = parts;
    this.#policy = new IndexPolicy(parts.topic, parts.scoring, parts.pending);
  }

  async visit(record: UrlRecord): Promise<void> {
    const { platform, pending, backoff, signal } = this.#parts;
    if (!record.visit && record.depth > 0 && pending.lane.traps.isTrap(record.url)) return this.#skip(record, "trap");
    if (!this.#policy.isInScope(record.url)) return this.#miss(record, "out-of-scope");
    const outage = backoff.givenUp(hostOf(record.url));
    if (outage) return this.#miss(record, "failed", outage);
    const isPage = record.role === "page";
    const fetched = await fetchPageHop(platform, record.url, {
      signal,
      patienceMs: platform.config.delayMs + 2 * SECOND,
      headers: conditionalHeaders(record),
      accepts: (type) => !isPage || isReadable(type) || (record.depth === 0 && isListingType(type)),
      maxBytes: isPage ? undefined : MAX_LISTING_BYTES,
    });
    if (fetched.kind === "later")
      return this.#parts.frontier.rest(hostOf(record.url), fetched.after - platform.config.delayMs);
    if (isPassing(fetched)) return this.#retry(record, fetched);
    backoff.answered(hostOf(record.url));
    if (record.depth === 0 && fetched.kind !== "refused") await this.#findSitemaps(record);
    if (fetched.kind === "page")
      return isPage && !isListingType(fetched.type)
        ? this.#readPage(record, fetched)
        : this.#readListing(record, fetched);
    if (fetched.kind === "redirect") return this.#redirect(record, normaliseUrl(fetched.to.href));
    if (fetched.kind === "refused")
      return fetched.by === "network-guard"
        ? this.#miss(record, fetched.by, fetched.reason)
        : this.#skip(record, fetched.by, fetched.reason);
    if (fetched.kind !== "unchanged") return this.#fail(record, fetched);
    if (!record.visit) return this.#skip(record, "failed", "HTTP 304 to a plain request");
    if (isPage) pending.countFetch();
    this.#unchanged(record);
  }

  #conclude(
    record: UrlRecord,
    visit: Omit<Visited, "kind" | "url" | "freshness">,
    headers: Fetched<"page">["headers"] = {},
    changed = false,
  ): void {
    const freshness = freshnessAfter(record.visit?.freshness, this.#parts.platform.now(), changed, headers);
    this.#parts.pending.conclude({ ...visit, url: record.url, freshness });
  }

  #unchanged({ url, visit }: UrlRecord, headers?: Fetched<"page">["headers"]): void {
    const freshness = freshnessAfter(visit?.freshness, this.#parts.platform.now(), false, headers);
    this.#parts.pending.record({ kind: "checked", url, freshness });
  }

  /** The URL gives no result, whatever it gave before. */
  #skip(record: UrlRecord, outcome: Skip, detail?: string): void {
    this.#policy.withdraw(record);
    this.#conclude(record, { outcome, detail });
  }

  /** The URL could not be read this time, which is no reason to lose what it gave before. */
  #miss(record: UrlRecord, outcome: Skip, detail?: string): void {
    if (!record.visit?.page && record.visit?.outcome !== "listing") this.#conclude(record, { outcome, detail });
    else {
      this.#parts.pending.countSkip(outcome, detail ? `${record.url}: ${detail}` : record.url);
      this.#unchanged(record);
    }
  }

  #retry(record: UrlRecord, { retryAt: after = 0, reason, response }: Failure): void {
    const { platform, pending, frontier, backoff } = this.#parts;
    const host = hostOf(record.url);
    const limit = response?.status === 429 || response?.headers["retry-after"] ? MAX_PAUSES : MAX_FAULTS;
    if (record.faults >= limit) this.#miss(record, "failed", reason);
    else {
      if (!response) frontier.rest(host, backoff.unanswered(host, reason, platform.now()));
      pending.record({
        kind: "postponed",
        url: record.url,
        until: Math.max(after, platform.now() + SECOND * 2 ** record.faults),
      });
    }
  }

  async #fail(record: UrlRecord, { reason, response }: Failure): Promise<void> {
    const { platform, topic, pending } = this.#parts;
    const page = record.visit?.page;
    const isGone = response?.status === 404 || response?.status === 410;
    if (!isGone || page?.document === undefined || record.visit?.outcome === "gone")
      return this.#miss(record, "failed", reason);
    if (topic.crawl.gone === "purge") return this.#skip(record, "gone", reason);
    const document = await findDocument(platform, topic.id, page.document);
    if (document) pending.change({ ...document, gone: platform.now() });
    this.#conclude(record, { outcome: "gone", detail: reason, page });
  }

  #redirect(record: UrlRecord, to: string | undefined): void {
    const hops = (this.#hops.get(record.url) ?? 0) + 1;
    this.#hops.delete(record.url);
    if (!to || to === record.url || hops > MAX_REDIRECTS) this.#miss(record, "failed", "its redirects lead to no page");
    else {
      this.#hops.set(to, hops);
      this.#policy.follow(record, [to], { role: record.role, depth: record.depth });
      this.#policy.withdraw(record);
      this.#conclude(record, { outcome: "redirect", detail: `leads to ${to}`, to });
    }
  }

  async #findSitemaps(seed: UrlRecord): Promise<void> {
    const robots = this.#parts.topic.crawl.sitemaps
      ? await robotsOf(this.#parts.platform, new URL(seed.url))
      : undefined;
    if (robots?.kind === "rules")
      this.#followSitemaps(
        seed,
        robots.rules.sitemaps.flatMap((each) => normaliseUrl(each, seed.url) ?? []),
      );
  }

  #followSitemaps(from: UrlRecord, sitemaps: string[]): void {
    if (from.depth > 3) return;
    this.#policy.follow(from, isSiteSearch(this.#parts.topic) ? sitemaps : sitemaps.slice(0, FOCUSED_SITEMAPS), {
      role: "listing",
    });
  }

  async #readListing(record: UrlRecord, { body, headers }: Fetched<"page">): Promise<void> {
    const { platform, topic, pending } = this.#parts;
    const listed = await platform.compute(readListing, { url: record.url, body });
    if ("unreadable" in listed) return this.#miss(record, "unreadable", listed.unreadable);
    const changed = listed.pages.some((url) => !pending.lane.has(url));
    this.#followSitemaps(record, listed.listings);
    // A sitemap says that a page exists, not that it is on topic.
    this.#policy.follow(record, listed.pages, { score: isSiteSearch(topic) ? 1 : 0 });
    this.#conclude(record, { outcome: "listing" }, headers, changed);
  }

  async #readPage(record: UrlRecord, { type, body, headers }: Fetched<"page">): Promise<void> {
    const { platform, topic, scoring, pending } = this.#parts;
    const analysed = await platform.compute(analysePage, {
      raw: { url: record.url, type, body },
      profile: scoring.profile,
      withFeatures: ranksLinks(topic),
    });
    pending.countFetch();
    if ("unreadable" in analysed) return this.#miss(record, "unreadable", analysed.unreadable);
    if (analysed.refresh && analysed.refresh !== record.url) return this.#redirect(record, analysed.refresh);
    const before = record.visit?.page;
    const copy = { ...pending.contents.blob.add(analysed.packed!), type };
    const stored = { copy, robots: headers["x-robots-tag"], firstAt: before?.firstAt ?? platform.now() };
    this.#conclude(record, this.#policy.decide(record, analysed, stored), headers, before?.digest !== analysed.digest);
  }
}
