import { clip } from "../../alert/alert.ts";
import type { Plan } from "../check/plan.ts";
import type { CheckState } from "../check/state.ts";
import type { CellLocator } from "../read/cell.ts";
import { type Reading, TEXT } from "../read/reading.ts";
import { sameValue, type Value } from "../read/value.ts";
import { compareTexts, type DatedText, type TextChange } from "./text-change.ts";

/** Why a value, or the text, is of no use for now. */
export interface Problem {
  reason: string;
  /** The rule that needs a number and has none. Without it, the value was not found at all. */
  rule?: string;
}

/** The baseline: the last good sight of each thing that is watched. */
export interface Memory {
  sources: Plan["sources"];
  text?: DatedText;
  values: Record<string, Value>;
  numbers: Record<string, string>;
  bearings: Record<string, CellLocator>;
  problems: Record<string, Problem>;
  /** By rule, the numbers from which `drift` counts. A rule that is not listed has never run. */
  marks: Record<string, Record<string, string>>;
}

/** A reading set against the baseline. */
export interface Survey {
  values: Reading["values"];
  faults: Reading["faults"];
  /** The values that differ from their old ones. */
  changed: string[];
  /** Present if lines went or came. */
  text?: TextChange;
  reordered: boolean;
  /** Something changed, broke or mended, so that a second fetch should confirm it. */
  differs: boolean;
}

export const isLost = (problem: Problem | undefined): boolean => problem !== undefined && problem.rule === undefined;

export function problemOf({ problems }: Memory): CheckState["problem"] {
  const all = Object.values(problems);
  const reason = clip([...new Set(all.map((problem) => problem.reason))].join("; "), 300);
  return all.length > 0 ? { state: all.some(isLost) ? "missing" : "failing", reason } : undefined;
}

/** The baseline without whatever an edit has since told the watch to find in another way. */
export function recall({ sources, rules }: Plan, memory: Memory | undefined): Memory {
  const holds = (name: string): boolean => name in sources && memory?.sources[name] === sources[name];
  const kept = <T>(byName: Record<string, T> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(byName).filter(([name]) => holds(name)));
  const exists = (rule: string): boolean => rules.some(({ source }) => source === rule);
  const marks = Object.entries(memory?.marks ?? {}).filter(([rule]) => exists(rule));
  const problems = Object.entries(kept(memory?.problems)).filter(([, { rule }]) => !rule || exists(rule));
  return {
    sources,
    text: holds(TEXT) ? memory?.text : undefined,
    values: kept(memory?.values),
    numbers: kept(memory?.numbers),
    bearings: kept(memory?.bearings),
    problems: Object.fromEntries(problems),
    marks: Object.fromEntries(marks.map(([rule, numbers]) => [rule, kept(numbers)])),
  };
}

/** Only what differs from the baseline in both readings counts. A value need not be the same in the two. */
export function survey(plan: Plan, memory: Memory, first: Reading, second = first): Survey {
  const result: Survey = { values: {}, faults: {}, changed: [], reordered: false, differs: false };
  const isAsBefore = (name: string, { values, faults }: Reading): boolean => {
    const [old, now] = [memory.values[name], values[name]];
    if (name in faults !== isLost(memory.problems[name])) return false;
    return !old || !now || sameValue(old, now);
  };
  for (const name of Object.keys(plan.sources)) {
    const { values, faults } = isAsBefore(name, first) ? first : second;
    const [old, now] = [memory.values[name], values[name]];
    if (name in faults) result.faults[name] = faults[name]!;
    if (now) result.values[name] = now;
    if (old && now && !sameValue(old, now)) result.changed.push(name);
    result.differs ||= !isAsBefore(name, first) && !isAsBefore(name, second);
  }
  const readable = !(TEXT in first.faults || TEXT in second.faults);
  if (memory.text && readable && memory.text.text !== first.text) {
    const change = compareTexts(memory.text, first, second);
    if (change.added.length + change.removed.length > 0) result.text = change;
    else result.reordered = change.reordered;
    result.differs ||= result.text !== undefined || result.reordered;
  }
  return result;
}
