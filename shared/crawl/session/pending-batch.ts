import type { Amendment, Document } from "../../index/document.ts";
import { BlobPacker } from "../../ports/blobs.ts";
import { newId } from "../../ports/records.ts";
import { crawlFolder } from "../keys.ts";
import type { Found, LaneEvent, Skip, Visited } from "../lane/events.ts";
import type { Lane } from "../lane/lane.ts";
import type { Tally } from "../lane/state.ts";

export interface BatchContents {
  events: LaneEvent[];
  /** By id, so that only the last word on a document is indexed. */
  changes: Map<string, Document | Amendment>;
  /** Links to other lanes' hosts. */
  foreign: Found[];
  /** The sort keys of the handovers taken in. */
  received: string[];
  blob: BlobPacker;
  /** Of the documents' text. */
  textBytes: number;
}

const FAILURES = new Set(["failed", "unreadable", "network-guard"]);
const CURVE_POINTS = 40;
const EXAMPLE_LENGTH = 300;

/** What a turn has gathered since its last commit. */
export class PendingBatch {
  readonly lane: Lane;
  readonly tally: Tally;
  contents: BatchContents;
  readonly #topicId: string;

  constructor(topicId: string, lane: Lane, tally: Tally) {
    this.#topicId = topicId;
    this.lane = lane;
    this.tally = structuredClone(tally);
    this.contents = this.#empty();
  }

  get bytes(): number {
    return this.contents.blob.size + this.contents.textBytes;
  }

  record(event: LaneEvent): void {
    this.contents.events.push(event);
    this.lane.apply(event);
  }

  /** Records links, and sets aside those that another lane must be told of. */
  found(event: Found): void {
    if (event.urls.length === 0) return;
    const foreign = this.lane.share.of > 1 ? event.urls.filter((url) => !this.lane.owns(url)) : [];
    if (foreign.length > 0) this.contents.foreign.push({ ...event, urls: foreign });
    this.record(event);
  }

  /** Records the outcome of a request, and counts it. */
  conclude(visit: Omit<Visited, "kind">): void {
    this.record({ kind: "visited", ...visit });
    const { url, outcome, detail } = visit;
    if (outcome === "indexed") this.tally.indexed++;
    else if (outcome !== "listing") this.countSkip(outcome, detail ? `${url}: ${detail}` : url);
    if (FAILURES.has(outcome)) this.tally.failed++;
  }

  countFetch(): void {
    const { curve, fetched, indexed } = this.tally;
    if (fetched - (curve.at(-1)?.[0] ?? 0) >= (curve[0]?.[0] ?? 5)) curve.push([fetched, indexed]);
    if (curve.length === CURVE_POINTS) this.tally.curve = curve.filter((_, point) => point % 2 === 1);
    this.tally.fetched++;
  }

  countSkip(reason: Skip, example: string): void {
    this.tally.skipped[reason] ??= { count: 0, example: example.slice(0, EXAMPLE_LENGTH) };
    this.tally.skipped[reason].count++;
  }

  change(change: Document | Amendment): void {
    const earlier = this.contents.changes.get(change.id);
    const keepsText = earlier && "text" in earlier && "relevance" in change;
    this.contents.changes.set(change.id, keepsText ? { ...earlier, ...change } : change);
    if ("text" in change) this.contents.textBytes += change.text.length;
  }

  take(): BatchContents {
    const taken = this.contents;
    this.contents = this.#empty();
    return taken;
  }

  #empty(): BatchContents {
    const blob = new BlobPacker(crawlFolder(this.#topicId) + newId());
    return { events: [], changes: new Map(), foreign: [], received: [], blob, textBytes: 0 };
  }
}
