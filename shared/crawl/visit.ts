import { fetchHop, type Hop } from "../fetch/client.ts";
import { robotsOf } from "../fetch/robots.ts";
import { findDocument } from "../index/reader.ts";
import { isReadable } from "../page/read.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { hostOf, normaliseUrl } from "../text/url.ts";
import { isSiteSearch, type Topic } from "../topic/definition.ts";
import type { Scoring } from "../topic/scoring.ts";
import { analysePage } from "./analyse.ts";
import type { Skip, Visited } from "./events.ts";
import { conditionalHeaders, freshnessAfter } from "./freshness.ts";
import type { Frontier } from "./frontier.ts";
import type { Harvest } from "./harvest.ts";
import { Judge } from "./judge.ts";
import type { Known } from "./lane.ts";
import { isListingType, MAX_LISTING_BYTES, readListing } from "./listing.ts";
import { ranksLinks } from "./load.ts";
import type { Outages } from "./outages.ts";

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
  harvest: Harvest;
  frontier: Frontier;
  outages: Outages;
  signal: AbortSignal;
}

/** Takes one URL from the frontier to its outcome. */
export class Visitor {
  readonly #parts: VisitorParts;
  readonly #judge: Judge;
  /** How many redirects in a row led to each waiting URL. */
  readonly #hops = new Map<string, number>();

  constructor(parts: VisitorParts) {
    this.#parts = parts;
    this.#judge = new Judge(parts.topic, parts.scoring, parts.harvest);
  }

  async visit(known: Known): Promise<void> {
    const { platform, harvest, outages, signal } = this.#parts;
    if (!known.visit && known.depth > 0 && harvest.lane.traps.isTrap(known.url)) return this.#skip(known, "trap");
    if (!this.#judge.isInScope(known.url)) return this.#miss(known, "out-of-scope");
    const outage = outages.givenUp(hostOf(known.url));
    if (outage) return this.#miss(known, "failed", outage);
    const isPage = known.role === "page";
    const fetched = await fetchHop(platform, new URL(known.url), {
      signal,
      patienceMs: platform.config.delayMs + 2 * SECOND,
      headers: conditionalHeaders(known),
      accepts: (type) => !isPage || isReadable(type) || (known.depth === 0 && isListingType(type)),
      maxBytes: isPage ? undefined : MAX_LISTING_BYTES,
    });
    if (fetched.kind === "retry") return this.#retry(known, fetched);
    outages.answered(hostOf(known.url));
    if (known.depth === 0 && fetched.kind !== "refused") await this.#findSitemaps(known);
    if (fetched.kind === "page")
      return isPage && !isListingType(fetched.type)
        ? this.#readPage(known, fetched)
        : this.#readListing(known, fetched);
    if (fetched.kind === "redirect") return this.#redirect(known, normaliseUrl(fetched.to.href));
    if (fetched.kind === "refused")
      return fetched.by === "network-guard"
        ? this.#miss(known, fetched.by, fetched.reason)
        : this.#skip(known, fetched.by, fetched.reason);
    if (fetched.kind === "failed") return this.#fail(known, fetched);
    if (!known.visit) return this.#skip(known, "failed", "HTTP 304 to a plain request");
    if (isPage) harvest.countFetch();
    this.#unchanged(known);
  }

  #conclude(
    known: Known,
    visit: Omit<Visited, "kind" | "url" | "freshness">,
    headers: Fetched<"page">["headers"] = {},
    changed = false,
  ): void {
    const freshness = freshnessAfter(known.visit?.freshness, this.#parts.platform.now(), changed, headers);
    this.#parts.harvest.conclude({ ...visit, url: known.url, freshness });
  }

  #unchanged({ url, visit }: Known, headers?: Fetched<"page">["headers"]): void {
    const freshness = freshnessAfter(visit?.freshness, this.#parts.platform.now(), false, headers);
    this.#parts.harvest.record({ kind: "checked", url, freshness });
  }

  /** The URL gives no result, whatever it gave before. */
  #skip(known: Known, outcome: Skip, detail?: string): void {
    this.#judge.withdraw(known);
    this.#conclude(known, { outcome, detail });
  }

  /** The URL could not be read this time, which is no reason to lose what it gave before. */
  #miss(known: Known, outcome: Skip, detail?: string): void {
    if (!known.visit?.page && known.visit?.outcome !== "listing") this.#conclude(known, { outcome, detail });
    else {
      this.#parts.harvest.countSkip(outcome, detail ? `${known.url}: ${detail}` : known.url);
      this.#unchanged(known);
    }
  }

  #retry(known: Known, { after, fault, reason, response }: Fetched<"retry">): void {
    const { platform, harvest, frontier, outages } = this.#parts;
    const host = hostOf(known.url);
    const limit = response?.status === 429 || response?.headers["retry-after"] ? MAX_PAUSES : MAX_FAULTS;
    if (!fault) frontier.rest(host, after - platform.config.delayMs);
    else if (known.faults >= limit) this.#miss(known, "failed", reason);
    else {
      if (!response) frontier.rest(host, outages.unanswered(host, reason, platform.now()));
      harvest.record({
        kind: "postponed",
        url: known.url,
        until: Math.max(after, platform.now() + SECOND * 2 ** known.faults),
      });
    }
  }

  async #fail(known: Known, { reason, response }: Fetched<"failed">): Promise<void> {
    const { platform, topic, harvest } = this.#parts;
    const page = known.visit?.page;
    const isGone = response?.status === 404 || response?.status === 410;
    if (!isGone || page?.document === undefined || known.visit?.outcome === "gone")
      return this.#miss(known, "failed", reason);
    if (topic.crawl.gone === "purge") return this.#skip(known, "gone", reason);
    const document = await findDocument(platform, topic.id, page.document);
    if (document) harvest.change({ ...document, gone: platform.now() });
    this.#conclude(known, { outcome: "gone", detail: reason, page });
  }

  #redirect(known: Known, to: string | undefined): void {
    const hops = (this.#hops.get(known.url) ?? 0) + 1;
    this.#hops.delete(known.url);
    if (!to || to === known.url || hops > MAX_REDIRECTS) this.#miss(known, "failed", "its redirects lead to no page");
    else {
      this.#hops.set(to, hops);
      this.#judge.follow(known, [to], { role: known.role, depth: known.depth });
      this.#judge.withdraw(known);
      this.#conclude(known, { outcome: "redirect", detail: `leads to ${to}`, to });
    }
  }

  async #findSitemaps(seed: Known): Promise<void> {
    const robots = this.#parts.topic.crawl.sitemaps
      ? await robotsOf(this.#parts.platform, new URL(seed.url))
      : undefined;
    if (robots?.kind === "rules")
      this.#followSitemaps(
        seed,
        robots.rules.sitemaps.flatMap((each) => normaliseUrl(each, seed.url) ?? []),
      );
  }

  #followSitemaps(from: Known, sitemaps: string[]): void {
    if (from.depth > 3) return;
    this.#judge.follow(from, isSiteSearch(this.#parts.topic) ? sitemaps : sitemaps.slice(0, FOCUSED_SITEMAPS), {
      role: "listing",
    });
  }

  async #readListing(known: Known, { body, headers }: Fetched<"page">): Promise<void> {
    const { platform, topic, harvest } = this.#parts;
    const listed = await platform.compute(readListing, { url: known.url, body });
    if ("unreadable" in listed) return this.#miss(known, "unreadable", listed.unreadable);
    const changed = listed.pages.some((url) => !harvest.lane.has(url));
    this.#followSitemaps(known, listed.listings);
    // A sitemap says that a page exists, not that it is on topic.
    this.#judge.follow(known, listed.pages, { score: isSiteSearch(topic) ? 1 : 0 });
    this.#conclude(known, { outcome: "listing" }, headers, changed);
  }

  async #readPage(known: Known, { type, body, headers }: Fetched<"page">): Promise<void> {
    const { platform, topic, scoring, harvest } = this.#parts;
    const analysed = await platform.compute(analysePage, {
      raw: { url: known.url, type, body },
      yardstick: scoring.yardstick,
      withClues: ranksLinks(topic),
    });
    harvest.countFetch();
    if ("unreadable" in analysed) return this.#miss(known, "unreadable", analysed.unreadable);
    if (analysed.refresh && analysed.refresh !== known.url) return this.#redirect(known, analysed.refresh);
    const before = known.visit?.page;
    const copy = { ...harvest.gathered.blob.add(analysed.packed!), type };
    const stored = { copy, robots: headers["x-robots-tag"], firstAt: before?.firstAt ?? platform.now() };
    this.#conclude(known, this.#judge.judge(known, analysed, stored), headers, before?.digest !== analysed.digest);
  }
}
