import { robotsDirectives } from "../../page/robots.ts";
import { siteOf } from "../../text/url.ts";
import { classify } from "../lane/classification.ts";
import { type Skip, type StoredPage, scoreOf, type UrlRecord } from "../lane/events.ts";
import type { Verdict } from "../session/pending-batch.ts";
import { recallHolder, recallUrls } from "../session/recall.ts";
import type { CrawlSession } from "../session/session.ts";
import type { Analysed } from "./analyse.ts";
import { LinkPolicy, type Located } from "./link-policy.ts";
import { isHome } from "./portal.ts";

/** A smaller change of score is not worth a write. */
const NOTABLE_CHANGE = 0.01;

/** The URL that a page is indexed under. A canonical link to another site, or from every page to home, is a mistake. */
function documentIdOf(url: string, canonical: string | undefined): string {
  if (!canonical || siteOf(canonical) !== siteOf(url)) return url;
  return isHome(canonical) && !isHome(url) ? url : canonical;
}

/** Decides which pages are in the index. */
export class IndexPolicy {
  readonly #session: CrawlSession;
  readonly #links: LinkPolicy;
  readonly #keepsResults: boolean;

  /** With `keepsResults` no result is taken for off topic, since the classifier is not ready to say. */
  constructor(session: CrawlSession, { keepsResults = false } = {}) {
    this.#keepsResults = keepsResults;
    this.#session = session;
    this.#links = new LinkPolicy(session);
  }

  /** Reads all that `decide` needs from the store, so that a verdict and its record can be made in one step. */
  async prepare(url: string, analysed: Analysed): Promise<Analysed & Located> {
    const { pending } = this.#session;
    const [located] = await Promise.all([
      this.#links.locateLinks(analysed),
      recallHolder(pending, "digest", analysed.digest),
      recallHolder(pending, "document", documentIdOf(url, analysed.canonical)),
    ]);
    return { ...analysed, ...located };
  }

  /** Indexes the page or takes it out of the index, and records its links. The caller records the verdict. */
  decide(
    record: UrlRecord,
    analysed: Analysed & Located,
    stored: Pick<StoredPage, "copy" | "robots" | "firstAt">,
    gone?: number,
  ): Verdict {
    const { scoring, pending } = this.#session;
    const { content, similarity, words, embedding, isPortal, digest, title, skeleton, hasFigures } = analysed;
    const { fingerprint, features } = analysed;
    const header = robotsDirectives(stored.robots?.split("\n") ?? []);
    const id = documentIdOf(record.url, analysed.canonical);
    const canonical = id === record.url ? undefined : id;
    const measures = { similarity, words, embedding, isPortal, canonical, scoring: scoring.measuring };
    const { onTopic, by, factors, relevance } = classify(this.#session, record, measures);
    const page = { ...stored, ...measures, score: factors.similarity.score, digest, title, skeleton, hasFigures };
    if (!header.nofollow) this.#links.followPage(record, analysed, factors, by === "score" ? undefined : onTopic);
    const original = this.#originalOf(record.url, page);
    const rejected = (outcome: Skip, detail?: string): Verdict => {
      this.#withdraw(record);
      return { outcome, detail, page, features };
    };
    const objection = this.#session.scope.objectionTo(record.url);
    if (objection) return rejected("out-of-scope", objection);
    const { language } = analysed.content;
    if (!this.#session.scope.hasLanguage(language)) return rejected("language", language);
    if (analysed.noindex || header.noindex) return rejected("noindex");
    if (original) return rejected("duplicate", `the same as ${original}`);
    const before = record.visit?.page;
    if (!onTopic && !(this.#keepsResults && before?.document)) return rejected("off-topic");
    if (before?.document !== id) this.#withdraw(record);
    const { copy, firstAt: storedAt } = stored;
    const isIndexed = before?.document === id && before.copy === copy;
    const vector = embedding?.packed === undefined ? undefined : { model: embedding.model, packed: embedding.packed };
    const published = content.published ?? record.published;
    const document = { ...content, published, id, url: id, relevance, fingerprint, vector, copy, storedAt, gone };
    pending.change(isIndexed ? { id, relevance } : document);
    return { outcome: "indexed", page: { ...page, document: id, isUndated: published ? undefined : true }, features };
  }

  /** Judges a stored page again by its measures. One that is now to be indexed is for the caller to `decide` on. */
  async revise(record: UrlRecord): Promise<"done" | "needs-copy"> {
    const { lane, pending } = this.#session;
    const { url, visit } = record;
    const page = visit!.page!;
    const { onTopic, factors, relevance } = classify(this.#session, record, page);
    const { score } = factors.similarity;
    const isResult = lane.census.holds(record, "document");
    const isCandidate = onTopic && !isResult && ["off-topic", "gone"].includes(visit!.outcome);
    if (isCandidate || (visit!.outcome === "duplicate" && !(await this.hasOriginal(record)))) return "needs-copy";
    if (isResult && !onTopic) {
      this.#withdraw(record);
      pending.revise(record, { kind: "revised", url, score, withdrawn: true });
    } else if (Math.abs(score - scoreOf(page)) >= NOTABLE_CHANGE) {
      if (isResult) pending.change({ id: page.document!, relevance });
      pending.revise(record, { kind: "revised", url, score });
    }
    return "done";
  }

  /** The URL gives no result, whatever it gave before. */
  skip(record: UrlRecord, outcome: Skip, detail?: string, more?: Pick<Verdict, "to" | "sessionId">): void {
    this.#withdraw(record);
    this.#session.pending.conclude(record, { outcome, detail, ...more });
  }

  /** Has a URL without its session id take its place. False if it has none, or the site insists on one. */
  async dropSessionId(record: UrlRecord): Promise<boolean> {
    const { sessionIds, urls } = this.#session.lane;
    const found = sessionIds.find(record.url);
    if (!found) return false;
    await recallUrls(this.#session.pending, [found.bare]);
    const bare = urls.get(found.bare)?.visit;
    if (bare ? !bare.page : record.visit?.page) return false;
    this.#links.followInstead(record, found.bare);
    this.skip(record, "duplicate", `the same as ${found.bare}`, { sessionId: found.name });
    return true;
  }

  /** For a duplicate. An original that rests on no other page need not be recalled. */
  async hasOriginal({ url, visit }: UrlRecord): Promise<boolean> {
    const { lane, pending } = this.#session;
    const page = visit!.page!;
    for (const [holding, key] of [
      ["digest", page.digest],
      ["document", page.canonical],
    ] as const) {
      if (key === undefined || lane.census.holders[holding].has(key)) continue;
      const chunk = await lane.spill.locateHolder(holding, key);
      if (chunk && !chunk.concern) return true;
      await recallHolder(pending, holding, key);
    }
    return this.#originalOf(url, page) !== undefined;
  }

  #withdraw(record: UrlRecord): void {
    const { lane, pending } = this.#session;
    if (lane.census.holds(record, "document")) pending.change({ id: record.visit!.page!.document!, remove: true });
  }

  /** The other URL that already gives this page's result. The page that a canonical link names goes before the rest. */
  #originalOf(url: string, { digest, canonical }: Pick<StoredPage, "digest" | "canonical">): string | undefined {
    const { census, sessionIds, urls } = this.#session.lane;
    const isOriginal = (holder: string | undefined): boolean =>
      holder !== undefined &&
      holder !== url &&
      urls.get(holder)!.visit!.outcome !== "gone" &&
      sessionIds.find(holder)?.bare !== url;
    return [census.holders.digest.get(digest), canonical && census.holders.document.get(canonical)].find(isOriginal);
  }
}
