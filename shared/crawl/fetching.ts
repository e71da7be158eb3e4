import { setMaxListeners } from "node:events";
import { CONNECTIONS_PER_HOST } from "../fetch/pace.ts";
import { SECOND } from "../text/duration.ts";
import { Agenda } from "./agenda.ts";
import type { Waiting } from "./frontier.ts";
import { ranksLinks } from "./load.ts";
import { Outages } from "./outages.ts";
import { floorFor, type Run, readRun, reportStanding } from "./run.ts";
import { COMMIT_BYTES, type Shift } from "./shift.ts";
import type { LaneState, Progress } from "./state.ts";
import { SHOWN } from "./status.ts";
import { Visitor } from "./visit.ts";

const MAX_UNDER_WAY = 512;
/** A turn waits this long for a host. For more, it ends and is woken again, since a Lambda is billed while it sleeps. */
const LONGEST_IDLE_MS = 5 * SECOND;

function agendaFor(
  { loaded, lane, topic, platform }: Shift,
  run: Run,
  firstNew: number,
): NonNullable<Shift["loaded"]["agenda"]> {
  const name = JSON.stringify([run.id, topic.crawl.order, topic.refresh]);
  const perHost = platform.config.delayMs > 0 ? 1 : CONNECTIONS_PER_HOST;
  if (loaded.agenda?.for !== name)
    loaded.agenda = { for: name, agenda: new Agenda(lane, topic, run, firstNew, perHost), outages: new Outages() };
  return loaded.agenda;
}

/** The fetching part of a turn: the lane's best links, from many hosts at once, committed as it goes. */
export class Fetching {
  readonly agenda: Agenda;
  readonly #shift: Shift;
  readonly #progress: Progress;
  readonly #visitor: Visitor;
  readonly #abandon = new AbortController();
  #run: Run | undefined;
  #committing: Promise<void> | undefined;
  #committedAt: number;
  #failure: { error: unknown } | undefined;
  #nudge = (): void => {};

  constructor(shift: Shift, run: Run, progress: Progress) {
    const { agenda, outages } = agendaFor(shift, run, progress.firstNew);
    const { platform, topic, scoring, harvest } = shift;
    this.agenda = agenda;
    this.#shift = shift;
    this.#run = run;
    this.#progress = progress;
    this.#visitor = new Visitor({
      platform,
      topic,
      scoring,
      harvest,
      outages,
      frontier: agenda.frontier,
      signal: this.#abandon.signal,
    });
    this.#committedAt = platform.now();
    setMaxListeners(0, this.#abandon.signal);
  }

  get isWanted(): boolean {
    return this.#run?.id === this.#progress.run && this.#run.wish === "running";
  }

  get budgetLeft(): number {
    const { number, of } = this.#shift.lane.share;
    return ((of === 1 ? this.#run?.maxPages : this.#run?.grants[number]) ?? 0) - this.#shift.harvest.tally.fetched;
  }

  /** Fetches until the time, the budget or the links run out. What it gathered last is left for the caller to commit. */
  async play(): Promise<void> {
    const { now, process } = this.#shift.platform;
    const { frontier, underWay } = this.agenda;
    if (this.#shift.lane.share.of > 1) await this.consultRun();
    for (;;) {
      const going = this.#shift.hasTime && this.isWanted && !this.#failure && this.budgetLeft > 0;
      if (going) this.#startVisits();
      else if (this.#failure || process.stopping.aborted) this.#abandon.abort();
      const alarm = frontier.size > 0 ? (frontier.nextAlarm ?? Infinity) : Infinity;
      const full = this.#shift.harvest.bytes > COMMIT_BYTES;
      if (underWay.size === 0 && !this.#committing && (!going || (!full && alarm > now() + LONGEST_IDLE_MS))) break;
      if (full || now() - this.#committedAt >= this.#shift.platform.config.gatherMs) this.#startCommit();
      await this.#pause(going ? alarm - now() : Infinity);
    }
    if (this.#failure) throw this.#failure.error;
  }

  /** The lane's state as it stands. */
  report(ending: Partial<Progress> = {}): Partial<LaneState> {
    const { lane, harvest } = this.#shift;
    const own = [...lane.sites].filter(([site, { pages }]) => pages > 0 && lane.owns(`http://${site}/`));
    return {
      progress: { ...this.#progress, tally: structuredClone(harvest.tally), resting: undefined, ...ending },
      waiting: this.agenda.waiting,
      idleUntil: this.agenda.underWay.size === 0 ? this.agenda.frontier.nextAlarm : undefined,
      sites: own
        .sort((a, b) => b[1].similarities - a[1].similarities)
        .slice(0, SHOWN)
        .map(([site, { pages, similarities }]) => ({
          site,
          pages,
          relevance: Number((similarities / pages).toFixed(3)),
        })),
      next: this.agenda.frontier
        .best(SHOWN / 2)
        .map(({ url, priority }) => ({ url, priority: Number(priority.toPrecision(3)) })),
    };
  }

  /** Learns whether the user still wants the run, and trades budget and floors with the other lanes. */
  async consultRun(): Promise<void> {
    const { platform, topic, lane, harvest } = this.#shift;
    const { number, of } = lane.share;
    const hungry = this.agenda.waiting > 0;
    const floor = hungry && this.budgetLeft > 0 && ranksLinks(topic) ? this.agenda.frontier.edge : undefined;
    const standing = { lane: number, lanes: of, fetched: harvest.tally.fetched, hungry, floor };
    this.#run = await (of === 1
      ? readRun(platform, topic.id)
      : reportStanding(platform, topic.id, this.#progress.run, standing));
  }

  #startVisits(): void {
    const { platform, topic, lane, harvest } = this.#shift;
    // A focused crawl takes only its best few links at first, because each page teaches it where to go next.
    const window = ranksLinks(topic) ? Math.max(4, lane.pages / 10) : Infinity;
    const floor = floorFor(this.#run!, lane.share.number, platform.now());
    while (this.agenda.underWay.size < Math.min(MAX_UNDER_WAY, this.budgetLeft) && harvest.bytes < 2 * COMMIT_BYTES) {
      const link = this.agenda.take(platform.now(), window, floor);
      if (!link) return;
      void this.#visit(link);
    }
  }

  async #visit(link: Waiting): Promise<void> {
    await this.#visitor.visit(this.#shift.lane.known.get(link.url)!).catch((error: unknown) => {
      this.#failure ??= { error };
    });
    this.agenda.finish(link);
    this.#nudge();
  }

  #startCommit(): void {
    if (this.#committing || this.#failure || this.#shift.harvest.gathered.events.length === 0) return;
    this.#committedAt = this.#shift.platform.now();
    this.#committing = this.#shift
      .commit(this.report())
      .then(() => this.consultRun())
      .catch((error: unknown) => {
        this.#failure ??= { error };
      })
      .then(() => {
        this.#committing = undefined;
        this.#nudge();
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
