import { everyMatch } from "./best.ts";
import type { Plan } from "./plan.ts";

export interface Total {
  total: number;
  estimated: boolean;
}

/** Counting more than this would take longer than the search. */
const MOST_POSTINGS_COUNTED = 10_000;

/** How many pages match, near-duplicates included. */
export function countMatches(plan: Plan): Total {
  const sizes = plan.scorers.slice(0, plan.leaders).map(({ size }) => size);
  const unfiltered = plan.tests.length === 0;
  if (unfiltered && sizes.length === 1) return { total: sizes[0]!, estimated: false };
  if (!unfiltered || sizes.reduce((sum, size) => sum + size) <= MOST_POSTINGS_COUNTED) {
    return { total: everyMatch(plan).length, estimated: false };
  }
  // As if words fell into pages independently.
  const shareWithNone = sizes.reduce((share, size) => share * (1 - size / plan.index.size), 1);
  return { total: Math.round(plan.index.size * (1 - shareWithNone)), estimated: true };
}
