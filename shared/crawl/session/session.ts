import type { OwnIdentity } from "../../fetch/identity.ts";
import { type Batch, writeBatch } from "../../index/batch.ts";
import type { Amendment, Document } from "../../index/document.ts";
import type { SentenceModel } from "../../ports/model.ts";
import type { Platform } from "../../ports/platform.ts";
import { newId } from "../../ports/records.ts";
import type { Classifier } from "../../topic/classifier.ts";
import type { Topic } from "../../topic/definition.ts";
import type { Scoring } from "../../topic/scoring.ts";
import type { Turn } from "../../work/task.ts";
import { crawlFolder } from "../keys.ts";
import { writeCheckpoint } from "../lane/checkpoint.ts";
import type { Found } from "../lane/events.ts";
import type { Handover } from "../lane/exchange.ts";
import { pack } from "../lane/journal.ts";
import { type Lane, laneOf } from "../lane/lane.ts";
import { type LoadedLane, trainingOf } from "../lane/load.ts";
import { emptyTally, type LaneEffect, type LaneState, type Progress } from "../lane/state.ts";
import { trainOn } from "../lane/training.ts";
import type { Run } from "../run.ts";
import { Scope } from "../scope.ts";
import type { Places } from "../spill/spill.ts";
import { evict } from "./eviction.ts";
import { type BatchContents, PendingBatch } from "./pending-batch.ts";

/** A commit is made early when this much is waiting, to bound memory and the size of a batch. */
export const COMMIT_BYTES = 8 * 1024 * 1024;

/** The classifier is trained again when the lane has grown by this factor. */
const RETRAIN_GROWTH = 1.25;

/** A lane during one turn: what it knows, what has been gathered, and how that is committed. */
export class CrawlSession {
  readonly platform: Platform;
  readonly topic: Topic;
  readonly scoring: Scoring;
  /** Undefined when pages are judged by their words alone. */
  readonly model: SentenceModel | undefined;
  readonly identity: OwnIdentity;
  readonly loaded: LoadedLane;
  readonly lane: Lane;
  readonly scope: Scope;
  readonly pending: PendingBatch;
  state: LaneState;
  readonly #turn: Turn<LaneState, LaneEffect>;
  readonly #run: Run | undefined;

  constructor(
    turn: Turn<LaneState, LaneEffect>,
    parts: Pick<CrawlSession, "platform" | "topic" | "scoring" | "model" | "identity" | "loaded" | "state">,
    run: Run | undefined,
  ) {
    this.#turn = turn;
    this.platform = parts.platform;
    this.topic = parts.topic;
    this.scoring = parts.scoring;
    this.model = parts.model;
    this.identity = parts.identity;
    this.loaded = parts.loaded;
    this.lane = parts.loaded.lane;
    this.scope = new Scope(parts.topic, this.lane);
    this.state = parts.state;
    this.#run = run;
    const tally = this.#progress?.tally ?? emptyTally();
    this.pending = new PendingBatch(this.topic.id, this.lane, tally, run?.startedAt ?? Infinity, () =>
      this.platform.now(),
    );
  }

  /** The lane's part in the current run, once it has one. */
  get #progress(): Progress | undefined {
    return this.state.progress?.run === this.#run?.id ? this.state.progress : undefined;
  }

  get hasTime(): boolean {
    return this.platform.now() < this.#turn.deadline && !this.platform.process.stopping.aborted;
  }

  get classifier(): Classifier {
    const { trained } = this.loaded;
    const isCurrent = trained?.for === this.scoring.version && this.lane.census.pages <= trained.pages * RETRAIN_GROWTH;
    return isCurrent ? trained.classifier : this.retrain();
  }

  retrain(): Classifier {
    const classifier = trainOn(this.lane, this.topic, this.scoring);
    this.loaded.trained = { for: this.scoring.version, pages: this.lane.census.pages, classifier };
    return classifier;
  }

  /**
   * Whether a further mention of a known link can raise it. One that waits in a chunk is not read, but starts afresh.
   * A refresh would then take it for a new link, and so leaves it there.
   */
  isWaiting(url: string, places: Places): boolean {
    const record = this.lane.urls.get(url);
    return record ? !record.visit : this.#run?.purpose === "crawl" && places.has(url) && !places.get(url)!.visit;
  }

  /** Spills all but a working set, and starts a journal from that. No visit may be under way. */
  async checkpoint(training = this.state.journal.training): Promise<void> {
    const { platform, topic, scoring, lane } = this;
    if (this.pending.contents.events.length > 0) await this.commit();
    const checkpoint = await writeCheckpoint(platform, crawlFolder(topic.id), lane, await evict(this));
    const isTrained = training === trainingOf(topic, scoring.profile);
    const journal = { id: newId(), commits: 0, checkpoint, training: isTrained ? training : undefined };
    this.state = { ...this.state, journal };
    this.loaded.scheduler?.scheduler.restart();
    await this.commit();
  }

  /** Writes what was gathered under new keys, then makes it count with one conditional write. */
  async commit(changes: Partial<LaneState> = {}, effect: LaneEffect = {}): Promise<void> {
    const { now, config } = this.platform;
    const contents = this.pending.take();
    const counted = this.#progress && { progress: { ...this.#progress, tally: structuredClone(this.pending.tally) } };
    const sequence = this.state.sequence + 1;
    const committedAt = Math.max(now(), this.state.committedAt);
    const { events, sent, batch } = await this.#store(contents, committedAt);
    await this.identity.cookies.save();
    const journal = { ...this.state.journal, commits: this.state.journal.commits + (events ? 1 : 0) };
    const state = { ...this.state, sequence, journal, committedAt, ...counted, ...changes };
    const from = { source: `lane-${this.lane.share.number}`, sequence };
    await this.#turn.commit(state, [
      {
        commit: events && { id: journal.id, commits: journal.commits, events },
        publication: batch && { batch, at: committedAt, from },
        indexBy: batch && committedAt + config.gatherMs,
        sent,
        received: contents.received,
        ...effect,
      },
    ]);
    this.state = state;
    this.loaded.journal = journal;
  }

  async #store({ events, changes, foreign, blob }: BatchContents, at: number): Promise<Stored> {
    const { blobs } = this.platform;
    const all = [...changes.values()];
    const documents = all.filter((change): change is Document => "text" in change);
    const amendments = all.filter((change): change is Amendment => !("text" in change));
    const handovers = this.#address(foreign);
    const saveEvents = async (): Promise<Omit<Stored, "batch">> => {
      if (events.length === 0) return { sent: [] };
      const slice = blob.add(await pack(events));
      const sent: Handover[] = [];
      for (const [to, found] of handovers) sent.push({ to, at, events: blob.add(await pack(found)) });
      await blob.save(blobs);
      return { events: slice, sent };
    };
    const [saved, batch] = await Promise.all([
      saveEvents(),
      all.length > 0 ? writeBatch(this.platform, this.topic.id, documents, amendments) : undefined,
    ]);
    return { ...saved, batch };
  }

  /** Sorts foreign links by lane. They carry this lane's priorities, since the other has not seen their pages. */
  #address(foreign: Found[]): Map<number, Found[]> {
    const { model, share } = this.lane;
    const handovers = new Map<number, Found[]>();
    for (const found of foreign) {
      const lanes = found.urls.map((url) => laneOf(url, share.of));
      for (const to of new Set(lanes)) {
        const urls = found.urls.filter((_, i) => lanes[i] === to);
        const priorities = model && urls.map((url) => Number(model.priorityOf(url).toPrecision(3)));
        if (!handovers.has(to)) handovers.set(to, []);
        handovers.get(to)!.push({ ...found, urls, priorities });
      }
    }
    return handovers;
  }
}

interface Stored {
  events?: Handover["events"];
  sent: Handover[];
  batch?: Batch;
}
