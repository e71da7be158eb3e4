import { hostOf } from "../../text/url.ts";
import type { TopicDefinition } from "../../topic/definition.ts";
import type { Lane, UrlRecord } from "../lane/lane.ts";
import type { Run } from "../run.ts";
import { isDueBy, refreshIntervalOf } from "./freshness.ts";
import { Frontier, type Waiting } from "./frontier.ts";

/** Outcomes that a change of settings or the passing of time may mend, so a new crawl tries them at once. */
const WORTH_RETRYING = new Set(["failed", "network-guard", "robots", "out-of-scope"]);

// Links rank from 0 to 1. Repeats and seeds go before them, and pages that are only being kept fresh go after.
const REPEAT_PRIORITY = 3;
const SEED_PRIORITY = 2;
const REVISIT_PRIORITY = -1;
/** A focused crawl reads a sitemap when its links are no better than this. */
const LISTING_PRIORITY = 0.02;

/** Which of a lane's URLs one run should fetch, and in what order. */
export class Scheduler {
  readonly frontier: Frontier;
  /** Taken from the frontier, with no outcome yet. */
  readonly underWay = new Set<string>();
  /** Waiting to be asked for once more, which the budget does not limit. */
  readonly repeats = new Set<string>();
  readonly #lane: Lane;
  readonly #topic: TopicDefinition;
  readonly #run: Run;
  /** The `order` of the first URL found in this run. */
  readonly #firstNew: number;

  constructor(lane: Lane, topic: TopicDefinition, run: Run, firstNew: number, perHost: number) {
    this.frontier = new Frontier(perHost);
    this.#lane = lane;
    this.#topic = topic;
    this.#run = run;
    this.#firstNew = firstNew;
    for (const record of lane.urls.values()) this.consider(record);
    lane.onLink = (record) => this.consider(record);
  }

  get waiting(): number {
    return this.frontier.size + this.underWay.size;
  }

  consider(record: UrlRecord): void {
    const { url, notBefore, visit } = record;
    if (this.underWay.has(url)) return;
    const isWanted = this.#isWanted(record);
    if (isWanted && visit?.freshness.again) this.repeats.add(url);
    else this.repeats.delete(url);
    // Of the pages to refresh, the longest unchecked go first, so that a small budget gets round to them all.
    const order = visit ? visit.freshness.at : record.order;
    if (isWanted) this.frontier.offer({ url, order, host: hostOf(url), priority: this.#priorityOf(record) }, notBefore);
    else this.frontier.withdraw(url);
  }

  takeRepeat(now: number): Waiting | undefined {
    return this.repeats.size > 0 ? this.take(now, Infinity, REPEAT_PRIORITY) : undefined;
  }

  take(now: number, window: number, floor: number): Waiting | undefined {
    const link = this.frontier.take(now, window, floor);
    if (link) this.underWay.add(link.url);
    return link;
  }

  /** A link that got no outcome goes back to wait. */
  finish(link: Waiting): void {
    this.underWay.delete(link.url);
    this.consider(this.#lane.urls.get(link.url)!);
    this.frontier.release(link);
  }

  #priorityOf({ url, role, depth, seed, visit, foreignPriority }: UrlRecord): number {
    const { model } = this.#lane;
    if (visit?.freshness.again) return REPEAT_PRIORITY;
    if (this.#topic.crawl.order === "breadth-first") return -(seed * 1e6 + depth);
    if (depth === 0 || (visit && role === "listing")) return SEED_PRIORITY;
    if (visit) return REVISIT_PRIORITY;
    if (!model) return 1;
    return role === "listing" ? LISTING_PRIORITY : Math.max(model.priorityOf(url), foreignPriority);
  }

  #isWanted(record: UrlRecord): boolean {
    const { purpose, startedAt } = this.#run;
    if (!this.#lane.owns(record.url)) return false;
    // A scheduled refresh leaves alone the links that a budget cut off, or the topic would grow without end.
    if (!record.visit) return purpose === "crawl" || record.order >= this.#firstNew;
    if (record.visit.freshness.again) return true;
    if (record.visit.freshness.at >= startedAt) return false;
    if (purpose === "crawl" && WORTH_RETRYING.has(record.visit.outcome)) return true;
    return isDueBy(record, startedAt, purpose === "refresh-all" ? 0 : refreshIntervalOf(this.#topic));
  }
}
