import { setMaxListeners } from "node:events";
import { writeBatch } from "../index/batch.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { normaliseUrl } from "../text/url.ts";
import { isSiteSearch, type Topic } from "../topic/definition.ts";
import type { Turn } from "../work/task.ts";
import type { Waiting } from "./frontier.ts";
import { Harvest } from "./harvest.ts";
import { packEvents } from "./journal.ts";
import type { Lane } from "./lane.ts";
import { type Run, readRun } from "./run.ts";
import { emptyTally, type LaneEffect, type LaneState } from "./state.ts";
import { Visitor } from "./visit.ts";

const MAX_UNDER_WAY = 512;
const MAX_UNCOMMITTED_BYTES = 8 * 1024 * 1024;
/** Outcomes that a change of settings or the passing of time may mend, so a new run tries them again. */
const WORTH_RETRYING = new Set(["failed", "network-guard", "robots"]);

/** One turn of a lane: fetch its best links from many hosts at once, and commit what they gave as it goes. */
export class LaneTurn {
  readonly #turn: Turn<LaneState, LaneEffect>;
  readonly #platform: Platform;
  readonly #topic: Topic;
  readonly #lane: Lane;
  readonly #harvest: Harvest;
  readonly #visitor: Visitor;
  readonly #abandon = new AbortController();
  #run: Run | undefined;
  readonly #runId: string;
  #committing: Promise<void> | undefined;
  #committedAt: number;
  #failure: { error: unknown } | undefined;
  #nudge = (): void => {};

  constructor(turn: Turn<LaneState, LaneEffect>, platform: Platform, topic: Topic, run: Run, lane: Lane) {
    this.#turn = turn;
    this.#platform = platform;
    this.#topic = topic;
    this.#run = run;
    this.#runId = run.id;
    this.#lane = lane;
    this.#harvest = new Harvest(topic.id, lane, turn.state?.run === run.id ? turn.state.tally : emptyTally());
    this.#visitor = new Visitor(platform, topic, this.#harvest, this.#abandon.signal);
    this.#committedAt = platform.now();
    setMaxListeners(0, this.#abandon.signal);
  }

  /** Returns when the next turn is due. */
  async play(): Promise<number | undefined> {
    const { now } = this.#platform;
    const { frontier, underWay } = this.#lane;
    this.#plantSeeds();
    for (;;) {
      const going = this.#mayGoOn();
      if (going) this.#startVisits();
      else if (this.#failure || this.#platform.process.stopping.aborted) this.#abandon.abort();
      const alarm = frontier.size > 0 ? (frontier.nextAlarm ?? Infinity) : Infinity;
      if (underWay.size === 0 && !this.#committing && (!going || alarm > now() + 5 * SECOND)) break;
      this.#commitIfDue();
      await this.#pause(going ? alarm - now() : Infinity);
    }
    if (this.#failure) throw this.#failure.error;
    const ended = this.#budgetLeft() <= 0 ? "budget" : frontier.size === 0 ? "exhausted" : undefined;
    await this.#commit(ended);
    if (ended || !this.#isWanted()) return undefined;
    return this.#mayGoOn() ? (frontier.nextAlarm ?? now()) : now();
  }

  #plantSeeds(): void {
    const isNewRun = this.#turn.state?.run !== this.#runId;
    this.#topic.seeds.forEach((given, seed) => {
      const url = normaliseUrl(given);
      if (!url || this.#lane.known.has(url)) return;
      this.#harvest.record({ kind: "found", urls: [url], role: "page", score: 1, offTopicRun: 0, depth: 0, seed });
    });
    for (const known of isNewRun ? this.#lane.known.values() : []) {
      if (!WORTH_RETRYING.has(known.visit?.outcome ?? "")) continue;
      const { url, role, offTopicRun, depth, seed, parents, parentScores } = known;
      this.#harvest.record({
        kind: "found",
        urls: [url],
        role,
        score: parentScores / parents,
        offTopicRun,
        depth,
        seed,
      });
    }
  }

  #budgetLeft(): number {
    return (this.#run?.maxPages ?? 0) - this.#harvest.tally.fetched;
  }

  #isWanted(): boolean {
    return this.#run?.id === this.#runId && this.#run.wish === "running";
  }

  #mayGoOn(): boolean {
    const { now, process } = this.#platform;
    const inTime = now() < this.#turn.deadline && !process.stopping.aborted;
    return inTime && this.#isWanted() && !this.#failure && this.#budgetLeft() > 0;
  }

  /** A focused crawl takes only its best few links at first, because each page teaches it where to go next. */
  #window(): number {
    if (isSiteSearch(this.#topic) || this.#topic.crawl.order === "breadth-first") return Infinity;
    return Math.max(4, this.#harvest.tally.fetched / 10);
  }

  #startVisits(): void {
    const { frontier, underWay } = this.#lane;
    while (underWay.size < Math.min(MAX_UNDER_WAY, this.#budgetLeft())) {
      if (this.#harvest.gathered.copies.size > 2 * MAX_UNCOMMITTED_BYTES) return;
      const link = frontier.take(this.#platform.now(), this.#window());
      if (!link) return;
      void this.#visit(link);
    }
  }

  async #visit(link: Waiting): Promise<void> {
    this.#lane.underWay.add(link.url);
    await this.#visitor.visit(this.#lane.known.get(link.url)!).catch((error: unknown) => {
      this.#failure ??= { error };
    });
    this.#lane.underWay.delete(link.url);
    this.#lane.frontier.release(link);
    this.#nudge();
  }

  /** Until a visit or a commit ends, or `ms` pass. */
  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.max(Math.min(ms, 100), 1));
      this.#nudge = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  #commitIfDue(): void {
    const { events, copies } = this.#harvest.gathered;
    const old = this.#platform.now() - this.#committedAt >= this.#platform.config.gatherMs;
    if (this.#committing || this.#failure || events.length === 0 || !(old || copies.size > MAX_UNCOMMITTED_BYTES))
      return;
    this.#committing = this.#commit(undefined)
      .catch((error: unknown) => {
        this.#failure ??= { error };
      })
      .then(() => {
        this.#committing = undefined;
        this.#nudge();
      });
  }

  async #commit(ended: LaneState["ended"]): Promise<void> {
    const { blobs, now, config } = this.#platform;
    const { events, documents, copies } = this.#harvest.take();
    const tally = structuredClone(this.#harvest.tally);
    const waiting = this.#lane.frontier.size + this.#lane.underWay.size;
    const previous = this.#turn.state;
    const sequence = (previous?.sequence ?? 0) + 1;
    this.#committedAt = now();
    const at = Math.max(now(), previous?.committedAt ?? 0);
    const journal = copies.add(await packEvents(events));
    const [batch] = await Promise.all([
      documents.length > 0 ? writeBatch(blobs, this.#topic.id, documents) : undefined,
      copies.save(blobs),
    ]);
    const publication = batch && { batch, at, from: { source: "lane", sequence } };
    const effect = { sequence, events: journal, publication, indexBy: ended ? at : at + config.gatherMs };
    await this.#turn.commit({ sequence, run: this.#runId, tally, waiting, committedAt: at, ended }, [effect]);
    this.#run = await readRun(this.#platform, this.#topic.id);
  }
}
