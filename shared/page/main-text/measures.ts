import { Hint } from "./hints.ts";
import type { Region, Segments } from "./segments.ts";

/** The blocks from `start` up to `end`. */
export type Span = Pick<Region, "start" | "end">;
export type Measure = (span: Span) => number;

/** What a block costs before its words count, so that a run of labels is worth nothing. */
const BLOCK_COST = 25;
/** Linked words count against a block: prose has few of them, and a teaser many. */
const LINK_COST = 1.5;

export const SHORTEST_STORY = 200;
const HIDDEN_PER_SHOWN = 5;

export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export function bestOf<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (!best || score(item) > score(best)) best = item;
  return best;
}

/** `sums` holds the total before each block, and after the last. */
function between(sums: number[]): Measure {
  return ({ start, end }) => sums[end]! - sums[start]!;
}

/** Answers for any span of a page in constant time, so that weighing all its regions takes linear time. */
export class Measures {
  readonly segments: Segments;
  readonly whole: Region;
  readonly length: Measure;
  readonly linked: Measure;
  readonly prose: Measure;
  /** For each block, above zero if it is hidden. */
  readonly hidden: number[];

  constructor(segments: Segments) {
    this.segments = segments;
    this.whole = { start: 0, end: segments.blocks.length, hints: 0 };
    this.hidden = this.coverage(this.hinted(Hint.hidden));
    if (segments.hints & Hint.hidden && this.#awaitsScript()) this.hidden.fill(0);
    const [lengths, linked, prose] = [[0], [0], [0]];
    for (let at = 0; at < this.whole.end; at++) {
      lengths.push(lengths[at]! + segments.blocks[at]!.text.length);
      linked.push(linked[at]! + segments.linked[at]!);
      prose.push(prose[at]! + this.proseAt(at));
    }
    this.length = between(lengths);
    this.linked = between(linked);
    this.prose = between(prose);
  }

  /** Whether all the page's prose is hidden, as it is until a script has run. */
  #awaitsScript(): boolean {
    let hidden = 0;
    for (let at = 0; at < this.whole.end; at++) if (this.hidden[at]) hidden += this.#wordsAt(at);
    if (hidden <= SHORTEST_STORY) return false;
    const shown = this.openProse();
    return shown < SHORTEST_STORY && hidden > shown * HIDDEN_PER_SHOWN + SHORTEST_STORY;
  }

  /** The prose that nothing names as boilerplate. */
  openProse(): number {
    const boilerplate = this.coverage(this.hinted(Hint.boilerplate));
    let prose = 0;
    for (let at = 0; at < this.whole.end; at++) if (!boilerplate[at]) prose += this.proseAt(at);
    return prose;
  }

  proseAt(at: number): number {
    return this.hidden[at] ? 0 : this.#wordsAt(at);
  }

  #wordsAt(at: number): number {
    const { blocks, linked } = this.segments;
    return Math.max(0, blocks[at]!.text.length - LINK_COST * linked[at]! - BLOCK_COST);
  }

  linkShare(span: Span): number {
    return this.linked(span) / this.length(span);
  }

  hinted(hints: number): Region[] {
    return this.segments.hints & hints ? this.segments.regions.filter((region) => region.hints & hints) : [];
  }

  /** The measure of all that some regions hold, with those that lie within others counted once. */
  within(regions: Region[], measure: Measure): number {
    let sum = 0;
    let start = this.whole.end;
    for (const region of regions.toReversed()) {
      if (region.end > start) continue;
      sum += measure(region);
      start = region.start;
    }
    return sum;
  }

  summing(valueAt: (block: number) => number): Measure {
    const sums: number[] = new Array(this.whole.end + 1).fill(0);
    for (let at = 0; at < this.whole.end; at++) sums[at + 1] = sums[at]! + valueAt(at);
    return between(sums);
  }

  /** For each block, how many of the spans hold it. */
  coverage(spans: Span[]): number[] {
    const depths: number[] = new Array(this.whole.end + 1).fill(0);
    for (const { start, end } of spans) {
      depths[start]!++;
      depths[end]!--;
    }
    for (let at = 1; at < depths.length; at++) depths[at]! += depths[at - 1]!;
    return depths;
  }
}
