import { hostOf } from "../../text/url.ts";
import type { TopicDefinition } from "../../topic/definition.ts";
import type { UrlRecord } from "../lane/events.ts";
import type { Lane } from "../lane/lane.ts";
import type { Run } from "../run.ts";
import { isDueBy, refreshIntervalOf, type Visitable } from "./freshness.ts";
import { Frontier, type Waiting } from "./frontier.ts";
import { Queues } from "./queues.ts";
import { REPEAT_PRIORITY, rankOf } from "./rank.ts";

/** Outcomes that a change of settings or the passing of time may mend, so a new crawl tries them at once. */
const WORTH_RETRYING = new Set(["failed", "network-guard", "robots", "out-of-scope"]);

/** Which of a lane's URLs one run should fetch, and in what order. */
export class Scheduler {
  readonly frontier: Frontier;
  queues!: Queues;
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
    this.restart();
    // A page's links are found and then described in one step. Ranking each once, after that, spares most of the work.
    const changed = new Set<UrlRecord>();
    const considerAll = (): void => {
      for (const record of changed) this.consider(record);
      changed.clear();
    };
    lane.onLink = (record) => {
      if (changed.size === 0) queueMicrotask(considerAll);
      changed.add(record);
    };
  }

  /** To be called after a checkpoint, which has moved records from memory to chunks. */
  restart(): void {
    const { urls, spill } = this.#lane;
    this.frontier.retain((url) => urls.has(url));
    for (const record of urls.values()) this.consider(record);
    this.queues = new Queues(spill, this.frontier, (chunk) => this.#isWanted(chunk, chunk.newest));
  }

  get waiting(): number {
    return this.frontier.size + this.underWay.size + this.queues.size;
  }

  consider(record: UrlRecord): void {
    const { url, notBefore, visit } = record;
    if (this.underWay.has(url)) return;
    const isRepeat = visit?.freshness.again;
    const isWanted = this.#lane.owns(url) && (isRepeat || this.#isWanted(record, record.order));
    if (isWanted && isRepeat) this.repeats.add(url);
    else this.repeats.delete(url);
    if (isWanted)
      this.frontier.offer({ url, host: hostOf(url), ...rankOf(this.#lane, this.#topic, record) }, notBefore);
    else this.frontier.withdraw(url);
  }

  takeRepeat(now: number): Waiting | undefined {
    return this.repeats.size > 0 ? this.take(now, Infinity, REPEAT_PRIORITY) : undefined;
  }

  take(now: number, window: number, floor: number): Waiting | undefined {
    const link = this.frontier.take(now, window, floor);
    if (!link) return undefined;
    this.underWay.add(link.url);
    this.queues.noteTaken(link);
    return link;
  }

  /** A link that got no outcome goes back to wait. */
  finish(link: Waiting): void {
    this.underWay.delete(link.url);
    this.consider(this.#lane.urls.get(link.url)!);
    this.frontier.release(link);
  }

  #isWanted(record: Visitable, order: number): boolean {
    const { purpose, startedAt } = this.#run;
    // A scheduled refresh leaves alone the links that a budget cut off, or the topic would grow without end.
    if (!record.visit) return purpose === "crawl" || order >= this.#firstNew;
    if (record.visit.freshness.at >= startedAt) return false;
    if (purpose === "crawl" && WORTH_RETRYING.has(record.visit.outcome)) return true;
    return isDueBy(record, startedAt, purpose === "refresh-all" ? 0 : refreshIntervalOf(this.#topic));
  }
}
