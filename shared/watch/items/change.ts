import { countsOf } from "../compare/outline.ts";
import type { KnownItem } from "./identity.ts";
import type { ItemMemory } from "./memory.ts";

/** What became of a list since it was last kept. */
export interface ListChange {
  /** Never seen before. */
  added: KnownItem[];
  edited: [before: KnownItem, after: KnownItem][];
  /** Without those that new ones pushed off the end. */
  removed: KnownItem[];
  /** Some that had left are back. */
  hasReturns: boolean;
  reordered: boolean;
  /** The list to remember. */
  list: KnownItem[];
}

/** A longer list that is empty all at once is taken to be out of order, and not to have lost every item. */
const MOST_REMOVED_AT_ONCE = 3;

/** What an item with a new key may share with one that has just left, and so be the same. */
const LIKENESSES: ((item: KnownItem) => string | undefined)[] = [
  ({ look }) => look,
  ({ isNameless, title }) => isNameless && title,
];

/** For each item of `now`, the one of `old` that it is. */
function paired(old: KnownItem[], now: KnownItem[]): Map<KnownItem, KnownItem> {
  const left = new Map(old.map((item) => [item.key, item]));
  const pairs = new Map<KnownItem, KnownItem>();
  const pair = (item: KnownItem, before: KnownItem | undefined): void => {
    if (before && left.delete(before.key)) pairs.set(item, before);
  };
  for (const item of now) pair(item, left.get(item.key));
  for (const likenessOf of LIKENESSES) {
    if (left.size === 0 || pairs.size === now.length) break;
    const [olds, nows] = [old, now].map((items) => countsOf(items.flatMap((item) => likenessOf(item) ?? [])));
    const alike = new Map([...left.values()].map((item) => [likenessOf(item), item]));
    for (const item of now) {
      const likeness = likenessOf(item) ?? "";
      if (!pairs.has(item) && olds!.get(likeness) === 1 && nows!.get(likeness) === 1) pair(item, alike.get(likeness));
    }
  }
  return pairs;
}

/** Of the items that are gone, those that stood at the end opposite the new ones, as many as came. */
function pushedOff(old: KnownItem[], gone: Set<KnownItem>, now: KnownItem[], came: Set<KnownItem>): Set<KnownItem> {
  const growsAtEnd = came.has(now.at(-1)!) && !came.has(now[0]!);
  const end = (growsAtEnd ? old : old.toReversed()).slice(0, came.size);
  const firstKept = end.findIndex((item) => !gone.has(item));
  return new Set(firstKept < 0 ? end : end.slice(0, firstKept));
}

/** What changed from `old` to `first` and still held in `second`, a fetch made just after it. */
export function compareLists(old: ItemMemory, first: KnownItem[], second = first): ListChange {
  if (old.list.length > MOST_REMOVED_AT_ONCE && (first.length === 0 || second.length === 0))
    return compareLists(old, old.list);
  const earlier = paired(old.list, first);
  const later = second === first ? undefined : paired(second, first);
  const isHeld = (item: KnownItem): boolean => !later || later.get(item)?.words === item.words;
  const stayed = new Set(earlier.values());
  const isBack = new Set(later ? paired(old.list, second).values() : []);
  const gone = new Set(old.list.filter((item) => !stayed.has(item) && !isBack.has(item)));
  const came = new Set(first.filter((item) => !earlier.has(item) && (!later || later.has(item))));
  const seen = new Set(came.size > 0 ? old.seen : []);
  const added = [...came].filter(({ key }) => !seen.has(key));
  const fallen = pushedOff(old.list, gone, first, came);
  const order = old.list.filter((item) => stayed.has(item));
  const kept = first.flatMap((item) => earlier.get(item) ?? []);
  return {
    added,
    edited: first.flatMap((item): ListChange["edited"] => {
      const before = earlier.get(item);
      return before && before.words !== item.words && isHeld(item) ? [[before, item]] : [];
    }),
    removed: [...gone].filter((item) => !fallen.has(item)),
    hasReturns: came.size > added.length,
    reordered: kept.some((item, at) => item !== order[at]),
    list: [
      ...first.flatMap((item) => (came.has(item) || isHeld(item) ? item : (earlier.get(item) ?? []))),
      ...old.list.filter((item) => !stayed.has(item) && isBack.has(item)),
    ],
  };
}

export const hasNews = ({ added, edited, removed }: ListChange): boolean =>
  added.length + edited.length + removed.length > 0;
