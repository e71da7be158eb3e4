import { hasOnlyAged, withoutAges } from "./ages.ts";
import { align, type Pair, singlesOf } from "./align.ts";
import { withoutNoise } from "./noise.ts";
import { isBareValue, JSON_INDEX, type Place } from "./outline.ts";

/** A watched text as it was read at one time. */
export interface Snapshot {
  text: string;
  at: number;
  /** A place for each line. Without it, no line belongs to another. */
  outline?: Place[];
}

/** What became of each line between two snapshots. */
export interface Matching {
  before: string[];
  after: string[];
  /** The lines that stayed, in order. The two of a pair may differ by noise. */
  kept: Pair[];
  /** The lines of whole items that went elsewhere. */
  moved: Pair[];
  removed: number[];
  added: number[];
}

interface Line {
  place: Place;
  /** What it says, without what changes by itself. */
  text: string;
  /** The same for two lines with that text. */
  textId: number;
  /** The same for two lines with that text under the same parents. */
  id: number;
  /** The other text has no such line. */
  isOrphan: boolean;
}

/** Numbers a line's text in a context: the id of what it belongs to, or one of those below. */
type IdOf = (context: number, line: Line) => number;
const TOP = -1;
const TRAILING = -2;
const following = (id: number): number => -4 - id;

const AT_TOP: Place = { parent: TOP };
/** The most values that are looked for under one label, where no markup groups them. */
const MAX_VALUES = 3;
/** How many like lines are tried for one whose age fits, which keeps the time linear. */
const MAX_TRIES = 50;

const linesOf = ({ text }: Snapshot): string[] => (text ? text.split("\n") : []);
const numberOf = <Key>(numbers: Map<Key, number>, key: Key): number =>
  numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;

function readLines({ at, outline }: Snapshot, lines: string[], others: string[], textIds: Map<string, number>): Line[] {
  const unchanged = new Set(others);
  return lines.map((line, index) => {
    const steady = withoutAges(unchanged.has(line) ? line : withoutNoise(line, at));
    const text = steady.includes("].") ? steady.replace(JSON_INDEX, "[]") : steady;
    return { place: outline?.[index] ?? AT_TOP, text, textId: numberOf(textIds, text), id: 0, isOrphan: false };
  });
}

/** Gives a test of whether any of the lines has another's number. A set would take many times the memory. */
function presence(lines: Line[], field: "id" | "textId"): (line: Line) => boolean {
  const flags = new Uint8Array(lines.reduce((most, line) => Math.max(most, line[field]), 0) + 1);
  for (const line of lines) flags[line[field]] = 1;
  return (line) => flags[line[field]] === 1;
}

/** A parent that the other text lacks is passed over, so that a new heading does not make all under it new. */
function identify(lines: Line[], others: Line[], idOf: IdOf): void {
  const isShared = presence(others, "textId");
  const contexts: number[] = [];
  for (const line of lines) {
    const context = contexts[line.place.parent] ?? TOP;
    line.id = idOf(context, line);
    contexts.push(isShared(line) ? line.id : context);
  }
}

/** Loose values that trade places, each below a label that stays, are taken to belong to those labels. */
function tieToLabels(before: Line[], after: Line[], idOf: IdOf): void {
  const [old, now] = [before.filter(presence(after, "id")), after.filter(presence(before, "id"))];
  if (old.length !== now.length || old.every(({ id }, at) => id === now[at]!.id)) return;
  const singles = singlesOf(old.map(({ id }) => id));
  const tied: [label: Line, value: Line][] = [];
  let labels = 0;
  for (let start = 1, end = 1; start < old.length; start = ++end) {
    while (end < old.length && old[end]!.id !== now[end]!.id) end++;
    if (end === start || end - start > MAX_VALUES) continue;
    const [label, went, came] = [old[start - 1]!, old.slice(start, end), now.slice(start, end)];
    const isLabel = label.id === now[start - 1]!.id && singles.get(label.id)! >= 0;
    const isLoose = [label, ...went, ...came].every(({ place, text }) => place.loose && isBareValue(text));
    if (!isLabel || !isLoose || went.every(({ id }) => came.some((line) => line.id === id))) continue;
    for (const value of [...went, ...came]) tied.push([label, value]);
    labels++;
  }
  if (labels > 1) for (const [label, value] of tied) value.id = idOf(label.id, value);
}

/** A line whose parents changed is still the same if it follows the same line, as when only the markup is new. */
function fallBackOnNeighbours(lines: Line[], isInOther: (line: Line) => boolean, idOf: IdOf): void {
  let previous = TOP;
  const trailing = new Set<number>();
  for (const [at, line] of lines.entries()) {
    line.isOrphan = !isInOther(line);
    if (line.isOrphan && (line.place.trailing || trailing.has(line.place.parent))) trailing.add(at);
    if (!line.isOrphan) previous = line.id;
    else line.id = idOf(trailing.has(at) ? TRAILING : following(previous), line);
  }
}

function identifiedLines(old: Snapshot, before: string[], now: Snapshot, after: string[]): [Line[], Line[]] {
  const [textIds, ids] = [new Map<string, number>(), new Map<number, number>()];
  const [olds, news] = [readLines(old, before, after, textIds), readLines(now, after, before, textIds)];
  const { size } = textIds;
  const idOf: IdOf = (context, { textId }) =>
    context === TOP ? textId : size + numberOf(ids, context * size + textId);
  identify(olds, news, idOf);
  identify(news, olds, idOf);
  tieToLabels(olds, news, idOf);
  const [isInOld, isInNew] = [presence(olds, "id"), presence(news, "id")];
  fallBackOnNeighbours(olds, isInNew, idOf);
  fallBackOnNeighbours(news, isInOld, idOf);
  return [olds, news];
}

export function matchLines(old: Snapshot, now: Snapshot): Matching {
  const [before, after] = [linesOf(old), linesOf(now)];
  const [olds, news] = identifiedLines(old, before, now, after);
  const isSame = ([from, to]: Pair): boolean =>
    before[from] === after[to] || hasOnlyAged(before[from]!, after[to]!, now.at - old.at);
  const kept = align(
    olds.map(({ id }) => id),
    news.map(({ id }) => id),
  ).filter(isSame);
  const unpaired = (pairs: Pair[], side: 0 | 1): number[] => {
    const isPaired = new Uint8Array([before, after][side]!.length);
    for (const pair of pairs) isPaired[pair[side]] = 1;
    return [...isPaired.keys()].filter((at) => !isPaired[at]);
  };

  const spare = new Map<number, number[]>();
  for (const from of unpaired(kept, 0).filter((at) => !olds[at]!.isOrphan)) {
    const { id } = olds[from]!;
    (spare.get(id) ?? spare.set(id, []).get(id)!).push(from);
  }
  const moved: Pair[] = [];
  for (const to of unpaired(kept, 1)) {
    const like = spare.get(news[to]!.id) ?? [];
    const tried = like.slice(-MAX_TRIES);
    const at = tried.findLastIndex((from) => isSame([from, to]));
    if (at >= 0) moved.push([like.splice(at - tried.length, 1)[0]!, to]);
  }
  const pairs = kept.concat(moved);
  return { before, after, kept, moved, removed: unpaired(pairs, 0), added: unpaired(pairs, 1) };
}
