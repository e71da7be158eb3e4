import { compareLists, hasNews, type ListChange } from "../items/change.ts";
import { type Extraction, TEXT } from "../read/extract.ts";
import { sameValue } from "../read/value.ts";
import { type Baseline, isLost } from "./baseline.ts";
import type { Matching, Snapshot } from "./match.ts";
import { compareTexts } from "./text-change.ts";

/** What a watch found in one copy of its page. */
export interface Reading extends Extraction {
  /** Most checks find the text as it was, and so never need its outline. */
  snapshot(): Snapshot;
}

/** A reading set against the baseline. */
export interface Comparison {
  values: Reading["values"];
  faults: Reading["faults"];
  /** The values that differ from their old ones. */
  changed: string[];
  /** Present if lines went or came. */
  text?: Matching;
  /** Present if the page is read as a list, as it was before. */
  list?: ListChange;
  reordered: boolean;
  /** Something changed, broke or mended, so that a second fetch should confirm it. */
  differs: boolean;
}

/** Only what differs from the baseline in both readings counts. A value need not be the same in the two. */
export function compare(baseline: Baseline, first: Reading, second = first): Comparison {
  const result: Comparison = { values: {}, faults: {}, changed: [], reordered: false, differs: false };
  const isAsBefore = (name: string, { values, faults }: Reading): boolean => {
    const [old, now] = [baseline.values[name], values[name]];
    if (name in faults !== isLost(baseline.problems[name])) return false;
    return !old || !now || sameValue(old, now);
  };
  for (const name of Object.keys(baseline.sources)) {
    const { values, faults } = isAsBefore(name, first) ? first : second;
    const [old, now] = [baseline.values[name], values[name]];
    if (name in faults) result.faults[name] = faults[name]!;
    if (now) result.values[name] = now;
    if (old && now && !sameValue(old, now)) result.changed.push(name);
    result.differs ||= !isAsBefore(name, first) && !isAsBefore(name, second);
  }
  const readable = !(TEXT in first.faults || TEXT in second.faults);
  if (baseline.items && first.items && second.items) {
    result.list = compareLists(baseline.items, first.items, second.items);
    result.differs ||= hasNews(result.list);
  } else if (baseline.text && !first.items && readable && baseline.text.text !== first.text) {
    const change = compareTexts(baseline.text, first.snapshot(), second.snapshot());
    if (change.added.length + change.removed.length > 0) result.text = change;
    else result.reordered = change.moved.length > 0;
    result.differs ||= result.text !== undefined || result.reordered;
  }
  return result;
}
