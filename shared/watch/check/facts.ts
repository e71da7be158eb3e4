import type { Baseline } from "../compare/baseline.ts";
import type { Comparison } from "../compare/comparison.ts";
import type { Matching } from "../compare/match.ts";
import { hasNews } from "../items/change.ts";
import { lineKey } from "../items/memory.ts";
import { TEXT } from "../read/extract.ts";
import type { Facts } from "../rules/evaluate.ts";
import type { Plan } from "./plan.ts";

const linesAt = (lines: string[], places: number[]): string => places.map((at) => lines[at]).join("\n");

/** The added lines that stand where others were removed: after as many kept lines. */
function replacing({ kept, removed, added }: Matching): number[] {
  const gapsOf = (places: number[], side: 0 | 1): number[] => {
    let gap = 0;
    return places.map((at) => {
      while (gap < kept.length && kept[gap]![side] < at) gap++;
      return gap;
    });
  };
  const [emptied, filled] = [new Set(gapsOf(removed, 0)), gapsOf(added, 1)];
  return added.filter((_, nth) => emptied.has(filled[nth]!));
}

/** What rules may ask about a check, but for what they ask of each item. */
export function factsOf(
  { patterns }: Plan,
  old: Baseline,
  comparison: Comparison,
  wholeText: string | undefined,
): Facts {
  const { values, changed, text, list, reordered } = comparison;
  const seen = new Set(text && old.seenLines);
  const isUnseen = (at: number): boolean => seen.size === 0 || !seen.has(lineKey(text!.after[at]!));
  return {
    patterns,
    marks: old.numbers,
    edited: text ? linesAt(text.after, replacing(text)) : "",
    unseen: text ? linesAt(text.after, text.added.filter(isUnseen)) : "",
    values,
    old: old.values,
    oldNumbers: old.numbers,
    changed,
    modified: changed.length > 0 || text !== undefined || (list !== undefined && hasNews(list)),
    reordered,
    text: TEXT in comparison.faults ? undefined : wholeText,
    added: text ? linesAt(text.after, text.added) : "",
    removed: text ? linesAt(text.before, text.removed) : "",
  };
}
