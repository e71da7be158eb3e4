import { rowOf } from "../../index/document-number.ts";
import { areNearDuplicates } from "../../text/fingerprint.ts";
import type { Plan } from "./plan.ts";
import type { Match } from "./top.ts";

/**
 * Keeps the first of each set of near-duplicates. They are all indexed, and give one result only here, so that the
 * words in which they differ can be found.
 */
export function withoutDuplicates({ index, omitsDuplicates }: Plan, matches: Match[]): Match[] {
  if (!omitsDuplicates) return matches;
  // Near-duplicates differ in at most three places, so one of the four parts of their fingerprints is the same.
  const byPart = new Map<number, number[][]>();
  return matches.filter(({ document }) => {
    const { fingerprint } = index.columnsOf(document);
    const print = [0, 1, 2, 3].map((part) => fingerprint[4 * rowOf(document) + part]!);
    if (print.every((part) => part === 0)) return true;
    if (print.some((part) => byPart.get(part)?.some((kept) => areNearDuplicates(kept, print)))) return false;
    for (const part of print) byPart.get(part)?.push(print) ?? byPart.set(part, [print]);
    return true;
  });
}

/** At least `count` different matches, or all that there are, from a function that gives the first so many. */
export function firstDifferent(
  plan: Plan,
  count: number,
  first: (count: number) => Match[],
): { found: Match[]; omitted: number } {
  for (let asked = count; ; asked *= 4) {
    const matches = first(asked);
    const found = withoutDuplicates(plan, matches);
    if (found.length >= count || matches.length < asked) return { found, omitted: matches.length - found.length };
  }
}
