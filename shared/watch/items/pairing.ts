import { diffChars } from "diff";
import { countsOf } from "../compare/outline.ts";
import { type KnownItem, shortened } from "./identity.ts";

/** For each item of a list, the one of an earlier list that it is. */
export type Pairs = Map<KnownItem, KnownItem>;

type Test = (before: KnownItem, after: KnownItem) => boolean;

/** A typo changes this many letters of a word that is long enough not to become another by it. */
const TYPO = { letters: 2, wordLength: 5 };
/** A rewording keeps this many words, and this many for each that it changes. */
const REWORDING = { kept: 4, ratio: 2 };
/** How many items that left one place are tried for each that came there, which keeps the time linear. */
const MAX_TRIES = 10;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{Sc}?\d+(?:[.,:]\d+)*|\p{L}+/gu) ?? [];

/** The words that only one of two texts has, and how many they share. */
function compareWords(before: string, after: string): { lost: string[]; gained: string[]; kept: number } {
  const [old, now] = [new Set(wordsOf(before)), new Set(wordsOf(after))];
  const lost = [...old].filter((word) => !now.has(word));
  return { lost, gained: [...now].filter((word) => !old.has(word)), kept: old.size - lost.length };
}

/** As "Notice 7" and "Notice 8" are. A price is no such number. */
function isRenumbered(before: string, after: string): boolean {
  const { lost, gained } = compareWords(before, after);
  return [lost, gained].every((words) => words.some((word) => /^\d/.test(word)));
}

/** Whether a text was only added to, cut, corrected or slightly reworded. */
function isRevision(before: string, after: string): boolean {
  const { lost, gained, kept } = compareWords(before, after);
  const [went, came] = [lost, gained].map((words) => words.filter((word) => !/^\p{Sc}/u.test(word))) as [
    string[],
    string[],
  ];
  if (went.length === 0 || came.length === 0) return true;
  if (isRenumbered(before, after)) return false;
  if (kept >= REWORDING.kept && kept >= REWORDING.ratio * Math.min(went.length, came.length)) return true;
  const [wrong, right] = [went.join(" "), came.join(" ")];
  return right.length >= TYPO.wordLength && diffChars(wrong, right, { maxEditLength: TYPO.letters }) !== undefined;
}

/** Gives a test of whether no other item of an item's list has the same in one part. */
function uniqueness(lists: KnownItem[][], partOf: (item: KnownItem) => string | undefined): Test {
  const [old, now] = lists.map((items) => countsOf(items.flatMap((item) => partOf(item) ?? [])));
  return (before, after) => old!.get(partOf(before)!) === 1 && now!.get(partOf(after)!) === 1;
}

/** Gives a test of whether one item is an edit of another, by their words alone. */
function editTest(lists: KnownItem[][]): Test {
  const hasOwnTitle = uniqueness(lists, ({ title }) => title);
  const hasOwnText = uniqueness(lists, ({ text }) => text || undefined);
  return (before, after) => {
    const isSameDate = before.date === after.date;
    if (!isRevision(before.title, after.title))
      return (
        isSameDate &&
        shortened(before).text === shortened(after).text &&
        hasOwnText(before, after) &&
        !isRenumbered(before.title, after.title)
      );
    if (hasOwnTitle(before, after)) return isSameDate || isRevision(before.text, after.text);
    return isSameDate && before.words !== after.words && isRevision(before.text, after.text);
  };
}

/** Even an item's own name has gone to another if nothing else of it is left. */
function isReplaced(before: KnownItem, after: KnownItem): boolean {
  if (before.date === after.date || !before.text || !after.text || isRevision(before.title, after.title)) return false;
  const { lost, gained, kept } = compareWords(before.text, after.text);
  return kept * REWORDING.ratio < Math.min(lost.length, gained.length);
}

/** Whether an item has taken another's name, which shows that the list's names are positions. */
export function hasShifted(old: KnownItem[], pairs: Pairs): boolean {
  const keys = new Set(old.map(({ key }) => key));
  return [...pairs].some(([after, before]) => after.key !== before.key && keys.has(after.key));
}

/** Each run of unpaired items, by the paired one that follows it. `placeOf` gives that one as the old list has it. */
function gapsOf(items: KnownItem[], placeOf: (item: KnownItem) => KnownItem | undefined): Map<unknown, KnownItem[]> {
  const gap: KnownItem[] = [];
  const gaps = new Map<unknown, KnownItem[]>();
  for (const item of items) {
    const place = placeOf(item);
    if (place) gaps.set(place, gap.splice(0));
    else gap.push(item);
  }
  return gaps.set("end", gap);
}

/** Pairs by the surest signs first. Words come before names, since an id or a link may pass from one item to the next. */
export function pairItems(old: KnownItem[], now: KnownItem[]): Pairs {
  const pairs: Pairs = new Map();
  const left = new Set(old);
  const pair = (before: KnownItem | undefined, after: KnownItem): unknown =>
    before && left.delete(before) && pairs.set(after, before);
  const isDone = (): boolean => left.size === 0 || pairs.size === now.length;
  /** Pairs the items that pass a test and have a sign which no other item of either list has. */
  const pairBy = (signOf: (item: KnownItem) => string | undefined, test: Test = () => true): void => {
    if (isDone()) return;
    const isUnique = uniqueness([old, now], signOf);
    const bySign = new Map([...left].map((item) => [signOf(item), item]));
    for (const after of now) {
      const before = pairs.has(after) ? undefined : bySign.get(signOf(after));
      if (before && isUnique(before, after) && test(before, after)) pair(before, after);
    }
  };

  pairBy(({ key, content }) => key + content);
  pairBy(({ key, title, isNameUnsure }) => (isNameUnsure ? undefined : key + title));
  pairBy(({ look }) => look);
  if (isDone()) return pairs;

  const mayBeSame: Test = ({ permalink: before }, { permalink: after }) => !before || !after || before === after;
  const [oldTitles, newTitles] = [old, now].map((items) => new Map(items.map(({ url, title }) => [url, title])));
  const hasLinkPassedOn: Test = ({ url: from, title }, { url: to }) =>
    [newTitles!.get(from), oldTitles!.get(to)].some((holder = title) => holder !== title);
  pairBy(
    ({ words, date }) => words + date,
    (before, after) => mayBeSame(before, after) || hasLinkPassedOn(before, after),
  );

  const isShifted = hasShifted(old, pairs);
  const isUnsure: Test = (before, after) => isShifted || Boolean(before.isNameUnsure || after.isNameUnsure);
  const isEdit = editTest([old, now]);
  const isUnnamedEdit: Test = (before, after) =>
    isUnsure(before, after) && mayBeSame(before, after) && isEdit(before, after);
  pairBy(
    ({ key }) => key,
    (before, after) => (isUnsure(before, after) ? isUnnamedEdit(before, after) : !isReplaced(before, after)),
  );
  // An item's own link outlasts an id that is a position.
  pairBy(({ permalink, key }) => (permalink === key ? undefined : permalink), isUnsure);
  pairBy(({ title }) => title, isUnnamedEdit);

  // An item whose title was edited still stands among the same neighbours.
  const emptied = gapsOf(old, (item) => (left.has(item) ? undefined : item));
  for (const [place, came] of gapsOf(now, (item) => pairs.get(item))) {
    const went = emptied.get(place)!.slice(0, MAX_TRIES);
    for (const after of came)
      pair(
        went.find((before) => left.has(before) && isUnnamedEdit(before, after)),
        after,
      );
  }
  return pairs;
}
