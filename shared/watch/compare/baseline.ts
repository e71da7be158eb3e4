import type { Failure } from "../../monitor/health.ts";
import { clip } from "../../text/clip.ts";
import type { WatchDefinition } from "../definition.ts";
import type { ItemMemory } from "../items/memory.ts";
import type { CellLocator } from "../read/cell.ts";
import type { Value } from "../read/value.ts";
import type { Snapshot } from "./match.ts";

/** Why a value, or the text, is of no use for now. */
export interface Problem {
  reason: string;
  /** The rule that needs a number and has none. Without it, the value was not found at all. */
  rule?: string;
}

/** The last good reading of each thing that is watched. */
export interface Baseline {
  /** What it was read by. Absent in format 1, whose reader differed. */
  definition?: WatchDefinition;
  /** A digest of how each value and the text were found. */
  sources: Record<string, number>;
  text?: Snapshot;
  /** In place of the text, where the page is read as a list. */
  items?: ItemMemory;
  /** The keys of the lines that the text has had, if a rule asks for `unseen` ones. */
  seenLines?: string[];
  values: Record<string, Value>;
  /** The last number that each value had. */
  numbers: Record<string, string>;
  locators: Record<string, CellLocator>;
  problems: Record<string, Problem>;
  /** By rule, the numbers from which `drift` counts. A rule that is not listed has never run. */
  marks: Record<string, Record<string, string>>;
}

/** A value as the API gives it. Both are null for one that was not found. */
export interface ShownValue {
  text: string | null;
  number: string | null;
}

export const isLost = (problem: Problem | undefined): boolean => problem !== undefined && problem.rule === undefined;

export function problemOf({ problems }: Baseline): Failure | undefined {
  const all = Object.values(problems);
  const reason = clip([...new Set(all.map((problem) => problem.reason))].join("; "), 300);
  return all.length > 0 ? { state: all.some(isLost) ? "missing" : "failing", reason } : undefined;
}

/** A baseline's values as they now stand on the page, with texts of at most `length`. */
export function shownValues({ sources, values, problems }: Baseline, length = 100_000): Record<string, ShownValue> {
  const shown = (name: string): ShownValue => {
    const value = isLost(problems[name]) ? undefined : values[name];
    return value ? { text: clip(value.text, length), number: value.number } : { text: null, number: null };
  };
  return Object.fromEntries(Object.keys(sources).flatMap((name) => (name ? [[name, shown(name)]] : [])));
}
