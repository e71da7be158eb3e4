import type { Document } from "../index/document.ts";
import { BlobPacker } from "../ports/blobs.ts";
import { newId } from "../ports/records.ts";
import type { LaneEvent, Skip, Visited } from "./events.ts";
import { crawlFolder } from "./journal.ts";
import type { Lane } from "./lane.ts";
import type { Tally } from "./state.ts";

export interface Gathered {
  events: LaneEvent[];
  documents: Document[];
  copies: BlobPacker;
}

/** What a turn has gathered since its last commit. */
export class Harvest {
  readonly lane: Lane;
  readonly tally: Tally;
  gathered: Gathered;
  readonly #topicId: string;

  constructor(topicId: string, lane: Lane, tally: Tally) {
    this.#topicId = topicId;
    this.lane = lane;
    this.tally = structuredClone(tally);
    this.gathered = this.#empty();
  }

  record(event: LaneEvent): void {
    this.gathered.events.push(event);
    this.lane.apply(event);
  }

  conclude(url: string, outcome: Visited["outcome"], detail?: string, page?: Visited["page"]): void {
    this.record({ kind: "visited", url, outcome, detail, page });
    if (outcome === "indexed") this.tally.indexed++;
    else if (outcome !== "sitemap") this.countSkip(outcome, detail ? `${url}: ${detail}` : url);
    if (outcome === "failed" || outcome === "unreadable" || outcome === "network-guard") this.tally.failed++;
  }

  countSkip(reason: Skip, example: string): void {
    this.tally.skipped[reason] ??= { count: 0, example };
    this.tally.skipped[reason].count++;
  }

  take(): Gathered {
    const taken = this.gathered;
    this.gathered = this.#empty();
    return taken;
  }

  #empty(): Gathered {
    return { events: [], documents: [], copies: new BlobPacker(crawlFolder(this.#topicId) + newId()) };
  }
}
