import { robotsDirectives } from "../../page/robots.ts";
import { siteOf } from "../../text/url.ts";
import { FOR_RANKING, isOnTopic, relevance } from "../../topic/relevance.ts";
import type { Skip, StoredPage } from "../lane/events.ts";
import type { UrlRecord } from "../lane/lane.ts";
import type { Verdict } from "../session/pending-batch.ts";
import type { CrawlSession } from "../session/session.ts";
import type { Analysed } from "./analyse.ts";
import { LinkPolicy } from "./link-policy.ts";

/** The URL that a page is indexed under. A canonical link to another site, or from every page to home, is a mistake. */
function documentIdOf(url: string, canonical: string | undefined): string {
  if (!canonical || siteOf(canonical) !== siteOf(url)) return url;
  const isHome = (page: string): boolean => /^\/((index|default)\.\w+)?$/.test(new URL(page).pathname);
  return isHome(canonical) && !isHome(url) ? url : canonical;
}

/** Decides which pages are in the index. */
export class IndexPolicy {
  readonly #session: CrawlSession;
  readonly #links: LinkPolicy;

  constructor(session: CrawlSession) {
    this.#session = session;
    this.#links = new LinkPolicy(session);
  }

  /** Indexes the page or takes it out of the index, and records its links. The caller records the verdict. */
  decide(
    record: UrlRecord,
    analysed: Analysed,
    stored: Pick<StoredPage, "copy" | "robots" | "firstAt">,
    gone?: number,
  ): Verdict {
    const { topic, scoring, lane, pending } = this.#session;
    const { content, similarity, digest, title, skeleton, hasFigures, fingerprint, features } = analysed;
    const header = robotsDirectives(stored.robots?.split("\n") ?? []);
    const factors = lane.factorsOf(record, similarity);
    const id = documentIdOf(record.url, analysed.canonical);
    const marked = scoring.marks.get(id);
    const canonical = id === record.url ? undefined : id;
    const page = { ...stored, similarity, digest, title, skeleton, hasFigures, canonical, scoring: scoring.version };
    if (!header.nofollow) this.#links.followPage(record, analysed, factors, marked);
    const original = this.#originalOf(record.url, page);
    const rejected = (outcome: Skip, detail?: string): Verdict => {
      this.#withdraw(record);
      return { outcome, detail, page, features };
    };
    const objection = this.#session.scope.objectionTo(record.url);
    if (objection) return rejected("out-of-scope", objection);
    if (!this.#session.scope.hasLanguage(analysed.languages)) return rejected("language", analysed.languages[0]);
    if (analysed.noindex || header.noindex) return rejected("noindex");
    if (original) return rejected("duplicate", `the same as ${original}`);
    if (!(marked ?? isOnTopic(factors, topic.crawl.threshold)))
      return rejected("off-topic", marked === false ? "marked so" : undefined);
    const score = marked ? 1 : relevance(factors, FOR_RANKING);
    const before = record.visit?.page;
    if (before?.document !== id) this.#withdraw(record);
    const { copy, firstAt: storedAt } = stored;
    const isIndexed = before?.document === id && before.copy === copy;
    const published = content.published ?? record.published;
    const document = { ...content, published, id, url: id, relevance: score, fingerprint, copy, storedAt, gone };
    pending.change(isIndexed ? { id, relevance: score } : document);
    return { outcome: "indexed", page: { ...page, document: id, isUndated: published ? undefined : true }, features };
  }

  /** The URL gives no result, whatever it gave before. */
  skip(record: UrlRecord, outcome: Skip, detail?: string, more?: Pick<Verdict, "to" | "sessionId">): void {
    this.#withdraw(record);
    this.#session.pending.conclude(record, { outcome, detail, ...more });
  }

  /** Has a URL without its session id take its place. False if it has none, or the site insists on one. */
  dropSessionId(record: UrlRecord): boolean {
    const { sessionIds, urls } = this.#session.lane;
    const found = sessionIds.find(record.url);
    if (!found) return false;
    const bare = urls.get(found.bare)?.visit;
    if (bare ? !bare.page : record.visit?.page) return false;
    this.#links.followInstead(record, found.bare);
    this.skip(record, "duplicate", `the same as ${found.bare}`, { sessionId: found.name });
    return true;
  }

  /** Mends what a change to one URL means for others, so that each text on the site has one result. */
  reconcile(): void {
    const { lane, pending } = this.#session;
    for (const record of lane.visited()) {
      const { outcome, page, detail, freshness } = record.visit!;
      if (!page || freshness.hold || freshness.missed || freshness.again || this.dropSessionId(record)) continue;
      const hasMoved = outcome === "gone" && lane.byDigest.has(page.digest);
      const hasLostOriginal = outcome === "duplicate" && !this.#originalOf(record.url, page);
      const hasLostDocument = outcome === "indexed" && !lane.byDocument.has(page.document!);
      if (hasMoved) this.skip(record, "gone", detail);
      else if (hasLostOriginal || hasLostDocument) pending.askAgain(record);
    }
  }

  #withdraw({ url, visit }: UrlRecord): void {
    const { lane, pending } = this.#session;
    const id = visit?.page?.document;
    if (id !== undefined && lane.byDocument.get(id) === url) pending.change({ id, remove: true });
  }

  /** The other URL that already gives this page's result. The page that a canonical link names goes before the rest. */
  #originalOf(url: string, { digest, canonical }: Pick<StoredPage, "digest" | "canonical">): string | undefined {
    const { byDigest, byDocument, sessionIds, urls } = this.#session.lane;
    const isOriginal = (holder: string | undefined): boolean =>
      holder !== undefined &&
      holder !== url &&
      urls.get(holder)!.visit!.outcome !== "gone" &&
      sessionIds.find(holder)?.bare !== url;
    return [byDigest.get(digest), canonical && byDocument.get(canonical)].find(isOriginal);
  }
}
