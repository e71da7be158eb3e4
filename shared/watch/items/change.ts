import { countsOf } from "../compare/outline.ts";
import type { KnownItem } from "./identity.ts";
import type { ItemMemory } from "./memory.ts";
import { hasShifted, type Pairs, pairItems } from "./pairing.ts";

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

/** Of the items that `came` into the list `now`, those that were never seen. The others are back. */
function neverSeen(old: ItemMemory, now: KnownItem[], came: KnownItem[], pairs: Pairs): KnownItem[] {
  if (came.length === 0) return [];
  const [keys, contents] = [new Set(old.seen), new Set(old.seenContents)];
  const heldKeys = new Set(old.list.map(({ key }) => key));
  const isShifted = hasShifted(old.list, pairs);
  const copies = countsOf(now.map(({ content }) => content));
  return came.filter(({ key, content, isNameUnsure }) => {
    const goesByContent = isNameUnsure || isShifted || heldKeys.has(key);
    if (!goesByContent) return !keys.has(key);
    // Where items read alike, their names are all that tells them apart.
    return !contents.has(content) || (copies.get(content)! > 1 && !keys.has(key));
  });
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
  const earlier = pairItems(old.list, first);
  const later = second === first ? undefined : pairItems(second, first);
  const isHeld = (item: KnownItem): boolean => !later || later.get(item)?.words === item.words;
  const stayed = new Set(earlier.values());
  const isBack = new Set(later ? pairItems(old.list, second).values() : []);
  const gone = new Set(old.list.filter((item) => !stayed.has(item) && !isBack.has(item)));
  const came = new Set(first.filter((item) => !earlier.has(item) && (!later || later.has(item))));
  const added = neverSeen(old, first, [...came], earlier);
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
