import { type Failure, isPassing } from "../../fetch/outcome.ts";
import { robotsOf } from "../../fetch/robots.ts";
import { findDocument } from "../../index/reader.ts";
import { MINUTE, SECOND } from "../../text/duration.ts";
import { hostOf } from "../../text/url.ts";
import { conditionalHeaders, freshnessAfter } from "../frontier/freshness.ts";
import type { Frontier } from "../frontier/frontier.ts";
import type { Skip, UrlRecord } from "../lane/events.ts";
import { recallChains } from "../session/recall.ts";
import type { CrawlSession } from "../session/session.ts";
import { type Answer, ask } from "./answer.ts";
import { doubtOf } from "./doubt.ts";
import type { HostBackoff } from "./host-backoff.ts";
import { IndexPolicy } from "./index-policy.ts";
import { LinkPolicy } from "./link-policy.ts";
import { isSameSymptom } from "./symptom.ts";

const MAX_FAULTS = 3;
/** A host that says when to come back is believed for longer. */
const MAX_PAUSES = 8;
const MAX_REDIRECTS = 10;

const isFailure = (answer: Answer): answer is Failure => answer.kind === "blocked" || answer.kind === "failing";

/** Takes one URL from the frontier to its outcome. */
export class Visitor {
  readonly #session: CrawlSession;
  readonly #frontier: Frontier;
  readonly #backoff: HostBackoff;
  readonly #signal: AbortSignal;
  /** When the run began. */
  readonly #since: number;
  readonly #index: IndexPolicy;
  readonly #links: LinkPolicy;
  /** How many redirects in a row led to each waiting URL. */
  readonly #hops = new Map<string, number>();
  /** The redirects whose targets have been asked again, now with cookies. */
  readonly #retraced = new Set<string>();

  constructor(session: CrawlSession, frontier: Frontier, backoff: HostBackoff, signal: AbortSignal, since: number) {
    this.#since = since;
    this.#session = session;
    this.#frontier = frontier;
    this.#backoff = backoff;
    this.#signal = signal;
    this.#index = new IndexPolicy(session);
    this.#links = new LinkPolicy(session);
  }

  async visit(record: UrlRecord): Promise<void> {
    const { platform, lane, pending, scope } = this.#session;
    const { url, role, depth, visit } = record;
    const host = hostOf(url);
    if (!visit?.page && (await this.#index.dropSessionId(record))) return;
    const isUnread = !visit || visit.outcome === "trap";
    if (isUnread && depth > 0 && lane.traps.isTrap(url)) return this.#index.skip(record, "trap");
    if (!scope.mayFetch(url, role)) return this.#miss(record, "out-of-scope", scope.objectionTo(url, role));
    const silence = this.#backoff.givenUp(host);
    if (silence) return this.#miss(record, "failed", silence);
    const onPage = (): void => pending.countFetch(record);
    const answer = await ask(
      this.#session,
      { url, role, depth, redirected: this.#hops.has(url), onPage },
      {
        signal: this.#signal,
        since: this.#since,
        patienceMs: platform.config.delayMs + 2 * SECOND,
        headers: conditionalHeaders(record),
      },
    );
    if (answer.kind === "later") return this.#frontier.rest(host, answer.after - platform.config.delayMs);
    if (answer.kind !== "page" && "links" in answer && answer.links)
      await this.#links.followUnread(record, answer.links);
    if (isFailure(answer) && isPassing(answer)) return this.#retry(record, answer);
    this.#backoff.answered(host);
    if (depth === 0 && answer.kind !== "refused") await this.#findSitemaps(record);
    if (isUnread || role === "listing" || (answer.kind === "redirect" && answer.to === visit.to))
      return this.#accept(record, answer);
    return this.#reconsider(record, answer);
  }

  /** Holds back a new answer that may be an outage's, until `reviewHolds` has found that it is not. */
  async #reconsider(record: UrlRecord, answer: Answer): Promise<void> {
    const { platform, pending } = this.#session;
    const { end, isBack } = await this.#endOf(record, answer);
    if (this.#signal.aborted) return;
    if (isBack) return this.#reconsider(record, end);
    if (isFailure(end)) return this.#miss(record, "failed", end.reason);
    const doubt = await doubtOf(this.#session, record, answer, end);
    const { freshness } = record.visit!;
    const { stage, symptom, since = platform.now() } = freshness.hold ?? {};
    if (!doubt || (stage === "believed" && isSameSymptom(symptom!, doubt.symptom))) return this.#accept(record, answer);
    const hold = { ...doubt, since, stage: stage === "believed" ? "kept" : "seen" } as const;
    pending.check(record, { ...freshnessAfter(freshness, platform.now(), false), hold });
  }

  /** Where a redirect ends: only that tells a page that has moved from a site that sends everyone to one page. */
  async #endOf({ url, role, depth }: UrlRecord, answer: Answer): Promise<{ end: Answer; isBack?: boolean }> {
    let end = answer;
    for (let hops = 0; end.kind === "redirect"; hops++) {
      if (!end.to || hops === MAX_REDIRECTS)
        return { end: { kind: "failing", reason: "its redirects lead to no page" } };
      if (depth > 0 && !this.#session.scope.mayFetch(end.to)) break;
      // A cookie check leads back to where it began.
      const isBack = end.to === url;
      const question = isBack
        ? { url, role, depth, redirected: false }
        : ({ url: end.to, role: "page", depth: 1, redirected: true } as const);
      end = await ask(this.#session, question, { signal: this.#signal, since: this.#since, patienceMs: MINUTE });
      if (isBack && end.kind !== "redirect") return { end, isBack };
    }
    return { end };
  }

  async #accept(record: UrlRecord, answer: Answer): Promise<void> {
    const { platform, pending } = this.#session;
    const before = record.visit?.page;
    switch (answer.kind) {
      case "page": {
        const prepared = await this.#index.prepare(record.url, answer);
        const copy = { ...pending.contents.blob.add(answer.packed!), type: answer.type };
        const stored = { copy, robots: answer.headers["x-robots-tag"], firstAt: before?.firstAt ?? platform.now() };
        const verdict = this.#index.decide(record, prepared, stored);
        return pending.conclude(record, verdict, answer.headers, before?.digest !== answer.digest);
      }
      case "listing": {
        const changed = await this.#links.followListed(record, answer);
        return pending.conclude(record, { outcome: "listing" }, answer.headers, changed);
      }
      case "unchanged":
        if (!record.visit || record.visit.freshness.again)
          return this.#miss(record, "failed", "HTTP 304 to a plain request");
        if (record.role === "page") pending.countFetch(record);
        return pending.check(record, freshnessAfter(record.visit.freshness, platform.now(), false));
      case "redirect":
        return this.#redirect(record, answer.to);
      case "missing":
        return this.#gone(record, answer.reason);
      case "refused":
        if (answer.by === "network-guard") return this.#miss(record, answer.by, answer.reason);
        return this.#index.skip(record, answer.by, answer.reason);
      default:
        return this.#miss(record, answer.kind === "unreadable" ? answer.kind : "failed", answer.reason);
    }
  }

  /** The URL could not be read this time, which is no reason to lose what it gave before. */
  #miss(record: UrlRecord, outcome: Skip, detail?: string): void {
    const { platform, pending } = this.#session;
    const { url, visit } = record;
    // Where a seed leads decides the scope, so an outage must not have it forgotten.
    const to = record.depth === 0 ? visit?.to : undefined;
    if (!visit?.page && visit?.outcome !== "listing") pending.conclude(record, { outcome, detail, to });
    else {
      const hold = visit.freshness.hold && ({ ...visit.freshness.hold, stage: "kept" } as const);
      if (!visit.freshness.again || hold) pending.count({ url, outcome, detail });
      pending.check(record, {
        ...freshnessAfter(visit.freshness, platform.now(), false),
        hold,
        missed: detail ?? outcome,
      });
    }
  }

  #retry(record: UrlRecord, { retryAt = 0, reason, response }: Failure): void {
    const { platform, pending } = this.#session;
    const host = hostOf(record.url);
    const limit = response?.status === 429 || response?.headers["retry-after"] ? MAX_PAUSES : MAX_FAULTS;
    if (record.faults >= limit) this.#miss(record, "failed", reason);
    else {
      if (!response) this.#frontier.rest(host, this.#backoff.unanswered(host, reason, platform.now()));
      const until = Math.max(retryAt, platform.now() + SECOND * 2 ** record.faults);
      pending.record({ kind: "postponed", url: record.url, until });
    }
  }

  async #gone(record: UrlRecord, reason: string): Promise<void> {
    const { platform, topic, lane, pending } = this.#session;
    const { visit } = record;
    if (!visit?.page && visit?.outcome !== "gone") return this.#miss(record, "failed", reason);
    if (topic.crawl.gone === "purge" || !visit.page) return this.#index.skip(record, "gone", reason);
    const id = lane.census.holds(record, "document") ? visit.page.document : undefined;
    const document = id && visit.outcome !== "gone" ? await findDocument(platform, topic.id, id) : undefined;
    if (document) pending.change({ ...document, gone: platform.now() });
    pending.conclude(record, { outcome: "gone", detail: reason, page: { ...visit.page, document: id } });
  }

  async #redirect(record: UrlRecord, to: string | undefined): Promise<void> {
    const hops = (this.#hops.get(record.url) ?? 0) + 1;
    this.#hops.delete(record.url);
    if (!to || to === record.url || hops > MAX_REDIRECTS) this.#miss(record, "failed", "its redirects lead to no page");
    else {
      await recallChains(this.#session.pending, [to]);
      this.#hops.set(to, hops);
      this.#index.skip(record, "redirect", `leads to ${to}`, { to });
      this.#session.scope.redirected();
      this.#links.followInstead(record, to);
      await this.#retrace(record.url, to);
    }
  }

  /** A cookie check leads through another address and back. What redirected before may then give its page. */
  async #retrace(from: string, to: string): Promise<void> {
    const { lane, pending, identity } = this.#session;
    const target = lane.urls.get(to);
    if (target?.visit?.outcome !== "redirect" || !lane.owns(to) || this.#retraced.has(`${from} ${to}`)) return;
    this.#retraced.add(`${from} ${to}`);
    if (!(await identity.cookies.isEmpty())) pending.askAgain(target);
  }

  async #findSitemaps(seed: UrlRecord): Promise<void> {
    const { platform, topic, identity } = this.#session;
    const robots = topic.crawl.sitemaps ? await robotsOf(platform, new URL(seed.url), identity) : undefined;
    if (robots?.kind === "rules") await this.#links.followSitemaps(seed, robots.rules.sitemaps);
  }
}
