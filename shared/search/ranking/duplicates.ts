import type { Snapshot } from "../../index/snapshot.ts";
import { areNearDuplicates } from "../../text/fingerprint.ts";
import type { Match } from "./top.ts";

/**
 * Keeps the first of each set of near-duplicates. They are all indexed, and give one result only here, so that the
 * words in which they differ can be found.
 */
export function withoutDuplicates(index: Snapshot, matches: Match[]): Match[] {
  if (!index.hasFingerprints) return matches;
  // Near-duplicates differ in at most three places, so one of the four parts of their fingerprints is the same.
  const byPart = new Map<number, Int32Array[]>();
  return matches.filter(({ document }) => {
    const print = index.fingerprintOf(document);
    if (print.every((part) => part === 0)) return true;
    if (print.some((part) => byPart.get(part)?.some((kept) => areNearDuplicates(kept, print)))) return false;
    for (const part of print) byPart.set(part, [...(byPart.get(part) ?? []), print]);
    return true;
  });
}

/** At least `count` different matches, or all that there are, from a function that gives the first so many. */
export function firstDifferent(index: Snapshot, count: number, first: (count: number) => Match[]): Match[] {
  for (let asked = count; ; asked *= 4) {
    const matches = first(asked);
    const different = withoutDuplicates(index, matches);
    if (different.length >= count || matches.length < asked) return different;
  }
}
