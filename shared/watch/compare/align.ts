import { diffArrays } from "diff";

/** The index of a line in the old text, and of the same line in the new. */
export type Pair = [old: number, now: number];

/** A stretch that differs by more lines is left unaligned, which keeps the time linear. */
const MAX_EDITS = 200;

/** The index of each key that occurs once, and -1 for the others. */
export function singlesOf<Key>(keys: Key[]): Map<Key, number> {
  const singles = new Map<Key, number>();
  for (const [at, key] of keys.entries()) singles.set(key, singles.has(key) ? -1 : at);
  return singles;
}

/** The longest series of the keys that occur once in each list and in the same order, by patience sorting. */
function anchorsOf<Key>(before: Key[], after: Key[]): Pair[] {
  type Card = { pair: Pair; below?: Card };
  const inAfter = singlesOf(after);
  const piles: Card[] = [];
  for (const [key, old] of singlesOf(before)) {
    const now = inAfter.get(key) ?? -1;
    if (old < 0 || now < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle]!.pair[1] < now) low = middle + 1;
      else high = middle;
    }
    piles[low] = { pair: [old, now], below: piles[low - 1] };
  }
  const anchors: Pair[] = [];
  for (let card = piles.at(-1); card; card = card.below) anchors.push(card.pair);
  return anchors.reverse();
}

/** Patience diff: unique lines are paired first, so that a repeated one is paired only with a copy beside them. */
export function align<Key>(before: Key[], after: Key[]): Pair[] {
  const pairs: Pair[] = [];
  let [old, now] = [0, 0];
  for (const [oldEnd, nowEnd] of [...anchorsOf(before, after), [before.length, after.length] satisfies Pair]) {
    if (old < oldEnd && now < nowEnd) {
      const runs = diffArrays(before.slice(old, oldEnd), after.slice(now, nowEnd), { maxEditLength: MAX_EDITS });
      for (const { added, removed, count } of runs ?? []) {
        if (added) now += count;
        else if (removed) old += count;
        else for (let left = count; left > 0; left--) pairs.push([old++, now++]);
      }
    }
    if (oldEnd < before.length) pairs.push([oldEnd, nowEnd]);
    [old, now] = [oldEnd + 1, nowEnd + 1];
  }
  return pairs;
}
