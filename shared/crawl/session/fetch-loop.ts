import { setMaxListeners } from "node:events";
import { CONNECTIONS_PER_HOST } from "../../fetch/pace.ts";
import { SECOND } from "../../text/duration.ts";
import type { Waiting } from "../frontier/frontier.ts";
import { Scheduler } from "../frontier/scheduler.ts";
import { ranksLinks } from "../lane/load.ts";
import type { LaneState, Progress } from "../lane/state.ts";
import { WORKING_SET } from "../lane/working-set.ts";
import { floorFor, type Run, readRun, reportDemand } from "../run.ts";
import { SHOWN } from "../status.ts";
import { HostBackoff } from "../visit/host-backoff.ts";
import { reviewHolds } from "../visit/outages.ts";
import { reconcile } from "../visit/reconcile.ts";
import { Visitor } from "../visit/visitor.ts";
import { embedAnchors } from "./anchors.ts";
import { recallFrom } from "./recall.ts";
import { COMMIT_BYTES, type CrawlSession } from "./session.ts";

const MAX_UNDER_WAY = 512;
/** Well within the links that are in memory, so that the window holds the best of all. */
const WIDEST_WINDOW = WORKING_SET.links / 2;
/** A turn waits this long for a host. For more, it ends and is woken again, since a Lambda is billed while it sleeps. */
const LONGEST_IDLE_MS = 5 * SECOND;

function schedulerFor(
  { loaded, lane, topic, platform }: CrawlSession,
  run: Run,
  firstNew: number,
): NonNullable<CrawlSession["loaded"]["scheduler"]> {
  const name = JSON.stringify([run.id, topic.crawl.order, topic.refresh]);
  const perHost = platform.config.delayMs > 0 ? 1 : CONNECTIONS_PER_HOST;
  if (loaded.scheduler?.for !== name)
    loaded.scheduler = {
      for: name,
      scheduler: new Scheduler(lane, topic, run, firstNew, perHost),
      backoff: new HostBackoff(),
    };
  return loaded.scheduler;
}

/** The fetching part of a turn: the lane's best links, from many hosts at once, committed as it goes. */
export class FetchLoop {
  readonly scheduler: Scheduler;
  /** The turn ended before all that waits for the end of a run was settled. */
  isUnderReview = false;
  readonly #session: CrawlSession;
  readonly #progress: Progress;
  readonly #visitor: Visitor;
  readonly #abandon = new AbortController();
  #run: Run | undefined;
  #committing: Promise<void> | undefined;
  #embedding: Promise<void> | undefined;
  #recalling: Promise<void> | undefined;
  #committedAt: number;
  #failure: { error: unknown } | undefined;
  #nudge = (): void => {};

  constructor(session: CrawlSession, run: Run, progress: Progress) {
    const { scheduler, backoff } = schedulerFor(session, run, progress.firstNew);
    this.scheduler = scheduler;
    this.#session = session;
    this.#run = run;
    this.#progress = progress;
    // So that any commit of the turn counts what it holds toward this run.
    session.state = { ...session.state, progress: { ...progress, resting: undefined } };
    this.#visitor = new Visitor(session, scheduler.frontier, backoff, this.#abandon.signal, run.startedAt);
    this.#committedAt = session.platform.now();
    setMaxListeners(0, this.#abandon.signal);
  }

  get isWanted(): boolean {
    return this.#run?.id === this.#progress.run && this.#run.desiredState === "running";
  }

  get budgetLeft(): number {
    const { number, of } = this.#session.lane.share;
    return ((of === 1 ? this.#run?.maxPages : this.#run?.grants[number]) ?? 0) - this.#session.pending.tally.fetched;
  }

  get isSpent(): boolean {
    return this.budgetLeft <= 0 && this.scheduler.repeats.size === 0;
  }

  /** Fetches until the time, the budget or the links run out. What it gathered last is left for the caller to commit. */
  async run(): Promise<void> {
    const { now, process } = this.#session.platform;
    const { lane, pending } = this.#session;
    const { frontier, underWay } = this.scheduler;
    if (lane.share.of > 1) await this.consultRun();
    for (;;) {
      const mayGo = this.#session.hasTime && this.isWanted && !this.#failure && !this.isSpent;
      const going = mayGo && !lane.isFull;
      if (going) this.#startVisits();
      else if (this.#failure || process.stopping.aborted) this.#abandon.abort();
      if (going && underWay.size < this.budgetLeft) this.#startRecall();
      if (going && frontier.size > 0) this.#startEmbedding();
      const alarm = frontier.size > 0 ? (frontier.nextAlarm ?? Infinity) : Infinity;
      const isQuiet = underWay.size === 0 && !this.#committing && !this.#recalling;
      if (isQuiet && mayGo && !going) {
        await this.#checkpoint();
        continue;
      }
      const mustCommit = pending.bytes > COMMIT_BYTES;
      if (isQuiet && (!going || (!mustCommit && alarm > now() + LONGEST_IDLE_MS))) {
        if (!(await this.#review())) break;
        // An answer counts as later than the review only if the clock has moved.
        await this.#pause(2);
        continue;
      }
      if (mustCommit || now() - this.#committedAt >= this.#session.platform.config.gatherMs) this.#startCommit();
      await this.#pause(going ? alarm - now() : Infinity);
    }
    await this.#embedding;
    if (this.#failure) throw this.#failure.error;
  }

  /** The lane's state as it stands. */
  report(ending: Partial<Progress> = {}): Partial<LaneState> {
    const { lane, pending } = this.#session;
    const own = [...lane.census.sites].filter(([site, { pages }]) => pages > 0 && lane.owns(`http://${site}/`));
    return {
      progress: { ...this.#progress, tally: structuredClone(pending.tally), resting: undefined, ...ending },
      pagesRead: lane.census.ownPages,
      waiting: this.scheduler.waiting,
      idleUntil: this.scheduler.underWay.size === 0 ? this.scheduler.frontier.nextAlarm : undefined,
      sites: own
        .sort((a, b) => b[1].similarities - a[1].similarities)
        .slice(0, SHOWN)
        .map(([site, { pages, similarities }]) => ({
          site,
          pages,
          relevance: Number((similarities / pages).toFixed(3)),
        })),
      next: this.scheduler.frontier
        .best(SHOWN / 2)
        .map(({ url, priority }) => ({ url, priority: Number(priority.toPrecision(3)) })),
    };
  }

  /** Learns whether the user still wants the run, and trades budget and floors with the other lanes. */
  async consultRun(): Promise<void> {
    const { platform, topic, lane, pending } = this.#session;
    const { number, of } = lane.share;
    const hasLinks = this.scheduler.waiting > 0;
    const floor = hasLinks && this.budgetLeft > 0 && ranksLinks(topic) ? this.scheduler.frontier.edge : undefined;
    const demand = { lane: number, lanes: of, fetched: pending.tally.fetched, hasLinks, floor };
    this.#run = await (of === 1
      ? readRun(platform, topic.id)
      : reportDemand(platform, topic.id, this.#progress.run, demand));
  }

  async #checkpoint(): Promise<void> {
    await this.#session.commit(this.report());
    await this.#session.checkpoint();
    await this.consultRun();
  }

  /** Once nothing else can be fetched, settles what waited for that. True if there is more to fetch or to settle. */
  async #review(): Promise<boolean> {
    const session = this.#session;
    const { repeats, waiting } = this.scheduler;
    this.isUnderReview = false;
    if (!this.isWanted || this.#failure || (waiting > 0 && !this.isSpent)) return false;
    if (session.lane.isFull) await this.#checkpoint();
    const isSettled =
      (await reviewHolds(session.pending, session.platform.now())) && (await reconcile(session, repeats));
    this.isUnderReview = !isSettled;
    return session.hasTime && (!isSettled || repeats.size > 0 || this.scheduler.waiting > waiting);
  }

  #startVisits(): void {
    const { platform, topic, lane, pending } = this.#session;
    // A focused crawl takes only its best few links at first, because each page teaches it where to go next.
    const window = ranksLinks(topic) ? Math.min(Math.max(4, lane.census.pages / 10), WIDEST_WINDOW) : Infinity;
    const floor = floorFor(this.#run!, lane.share.number, platform.now());
    const { scheduler } = this;
    while (scheduler.underWay.size < MAX_UNDER_WAY && pending.bytes < 2 * COMMIT_BYTES) {
      const hasBudget = scheduler.underWay.size < this.budgetLeft;
      const link = hasBudget ? scheduler.take(platform.now(), window, floor) : scheduler.takeRepeat(platform.now());
      if (!link) return;
      void this.#visit(link);
    }
  }

  async #visit(link: Waiting): Promise<void> {
    await this.#watch(this.#visitor.visit(this.#session.lane.urls.get(link.url)!));
    this.scheduler.finish(link);
    this.#nudge();
  }

  #startRecall(): void {
    const chunks = this.#recalling ? [] : this.scheduler.queues.next();
    if (chunks.length === 0) return;
    const recalls = chunks.map((chunk) => this.#watch(recallFrom(this.#session.pending, chunk)));
    this.#recalling = Promise.all(recalls).then(() => {
      this.#recalling = undefined;
      this.#nudge();
    });
  }

  /** No fetch waits for it: until its anchor is read, a link is ranked by words. */
  #startEmbedding(): void {
    const embedding = this.#embedding ? undefined : embedAnchors(this.#session);
    if (!embedding) return;
    this.#embedding = this.#watch(embedding).then(() => {
      this.#embedding = undefined;
      this.#nudge();
    });
  }

  #startCommit(): void {
    if (this.#committing || this.#failure || this.#session.pending.contents.events.length === 0) return;
    this.#committedAt = this.#session.platform.now();
    this.#committing = this.#watch(this.#session.commit(this.report()).then(() => this.consultRun())).then(() => {
      this.#committing = undefined;
      this.#nudge();
    });
  }

  /** A failure of work beside the loop ends the turn, once all the rest has ended too. */
  #watch(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) => {
      this.#failure ??= { error };
    });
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
}
