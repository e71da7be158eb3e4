import type { Amendment, Document } from "../../index/document.ts";
import { BlobPacker } from "../../ports/blobs.ts";
import { newId } from "../../ports/records.ts";
import { freshnessAfter } from "../frontier/freshness.ts";
import { crawlFolder } from "../keys.ts";
import type { Found, Freshness, LaneEvent, Revised, UrlRecord, Visited } from "../lane/events.ts";
import type { Lane } from "../lane/lane.ts";
import type { Tally } from "../lane/state.ts";
import type { Places } from "../spill/spill.ts";

export type Verdict = Omit<Visited, "kind" | "url" | "freshness">;

export interface BatchContents {
  events: LaneEvent[];
  /** By id, so that only the last change to a document is indexed. */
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
  readonly #now: () => number;
  readonly #runStartedAt: number;

  constructor(topicId: string, lane: Lane, tally: Tally, runStartedAt: number, now: () => number) {
    this.#runStartedAt = runStartedAt;
    this.#now = now;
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

  /** Records links, and sets aside those that another lane must be told of. `places` has those that wait in chunks. */
  found(event: Found, places?: Places): void {
    if (event.urls.length === 0 && !event.dates) return;
    const foreign = this.lane.share.of > 1 ? event.urls.filter((url) => !this.lane.owns(url)) : [];
    if (foreign.length > 0) this.contents.foreign.push({ ...event, urls: foreign });
    const requeued = places?.size
      ? event.urls.filter((url) => places.has(url) && !this.lane.urls.has(url)).map((url) => places.get(url)!.id)
      : [];
    this.record(requeued.length > 0 ? { ...event, requeued } : event);
  }

  /** Records the outcome of a request, and counts it. */
  conclude(
    record: UrlRecord,
    verdict: Verdict,
    headers: Record<string, string | undefined> = {},
    changed = false,
  ): void {
    const { url, visit } = record;
    const isCounted = visit?.freshness.again && !visit.freshness.hold && visit.outcome === verdict.outcome;
    const freshness = freshnessAfter(visit?.freshness, this.#now(), changed, headers);
    // A new outcome, such as a page that has gone, is checked again before long.
    if (verdict.outcome !== visit?.outcome) freshness.speedup = 0;
    this.record({ kind: "visited", ...verdict, url, freshness });
    if (!isCounted) this.count({ url, ...verdict });
  }

  /** Whether the tally counts the URL's page. */
  isOfThisRun({ visit }: UrlRecord): boolean {
    return (visit?.page?.firstAt ?? 0) >= this.#runStartedAt;
  }

  /** Records a new verdict on a stored page, and counts it in place of the old one. */
  revise(record: UrlRecord, event: Visited | Revised): void {
    const [before, isCounted] = [record.visit!.outcome, this.isOfThisRun(record)];
    this.record(event);
    if (!isCounted || record.visit!.outcome === before || before === "listing") return;
    const { skipped } = this.tally;
    if (before === "indexed") this.tally.indexed--;
    else if (skipped[before] && --skipped[before].count === 0) delete skipped[before];
    this.count(record.visit!);
  }

  /** Records a request that leaves the URL's outcome as it was. */
  check({ url }: UrlRecord, freshness: Freshness): void {
    this.record({ kind: "checked", url, freshness });
  }

  askAgain(record: UrlRecord): void {
    this.check(record, { ...record.visit!.freshness, again: true });
  }

  countFetch({ visit }: UrlRecord): void {
    // A page behind a cookie check is read for the first time when it is asked for again.
    if (visit?.freshness.again && (visit.outcome !== "redirect" || visit.freshness.hold)) return;
    const { curve, fetched, indexed } = this.tally;
    if (fetched - (curve.at(-1)?.[0] ?? 0) >= (curve[0]?.[0] ?? 5)) curve.push([fetched, indexed]);
    if (curve.length === CURVE_POINTS) this.tally.curve = curve.filter((_, point) => point % 2 === 1);
    this.tally.fetched++;
  }

  count({ url, outcome, detail }: Pick<Visited, "url" | "outcome" | "detail">): void {
    if (FAILURES.has(outcome)) this.tally.failed++;
    if (outcome === "indexed") this.tally.indexed++;
    if (outcome === "indexed" || outcome === "listing") return;
    this.tally.skipped[outcome] ??= {
      count: 0,
      example: (detail ? `${url}: ${detail}` : url).slice(0, EXAMPLE_LENGTH),
    };
    this.tally.skipped[outcome].count++;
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
