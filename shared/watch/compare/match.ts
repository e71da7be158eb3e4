import { hasOnlyAged, withoutAges } from "./ages.ts";
import { align, type Pair } from "./align.ts";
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

interface Line extends Place {
  /** What it says, without what changes by itself. */
  text: string;
  /** The same for two lines that say the same under the same parents. */
  id: number;
  /** The other text has no such line under the same parents. */
  isOrphan?: boolean;
}

/** The most values that are looked for under one label, where no markup groups them. */
const MAX_VALUES = 3;
/** How many like lines are tried for one whose age fits, which keeps the time linear. */
const MAX_TRIES = 50;
const BOTH_SIDES = 0b11;

const linesOf = ({ text }: Snapshot): string[] => (text ? text.split("\n") : []);

function readLines({ at, outline }: Snapshot, lines: string[], others: Set<string>): Line[] {
  return lines.map((line, index) => {
    const text = withoutAges(others.has(line) ? line : withoutNoise(line, at));
    return {
      parent: -1,
      ...outline?.[index],
      text: text.includes("].") ? text.replace(JSON_INDEX, "[]") : text,
      id: 0,
    };
  });
}

/** A parent that the other text lacks is passed over, so that a new heading does not make all under it new. */
function identify(lines: Line[], others: Line[], idOf: (key: string) => number): void {
  const shared = new Set(others.map(({ text }) => text));
  const contexts: number[] = [];
  for (const line of lines) {
    const context = contexts[line.parent] ?? -1;
    line.id = idOf(`${context} ${line.text}`);
    contexts.push(shared.has(line.text) ? line.id : context);
  }
}

function sharedLines(lines: Line[], others: Line[]): Line[] {
  const ids = new Set(others.map(({ id }) => id));
  return lines.filter(({ id }) => ids.has(id));
}

/** Loose values that trade places, each below a label that stays, are taken to belong to those labels. */
function tieToLabels(before: Line[], after: Line[], idOf: (key: string) => number): void {
  const [old, now] = [sharedLines(before, after), sharedLines(after, before)];
  if (old.length !== now.length) return;
  const [firsts, lasts] = [old.toReversed(), old].map((lines) => new Map(lines.map((line) => [line.id, line])));
  const tied: [label: Line, value: Line][] = [];
  let labels = 0;
  for (let start = 1, end = 1; start < old.length; start = ++end) {
    while (end < old.length && old[end]!.id !== now[end]!.id) end++;
    const [label, went, came] = [old[start - 1]!, old.slice(start, end), now.slice(start, end)];
    if (end === start || end - start > MAX_VALUES) continue;
    const isLabel = label.id === now[start - 1]!.id && firsts!.get(label.id) === lasts!.get(label.id);
    const isLoose = [label, ...went, ...came].every(({ loose, text }) => loose && isBareValue(text));
    if (!isLabel || !isLoose || went.every(({ id }) => came.some((line) => line.id === id))) continue;
    for (const value of [...went, ...came]) tied.push([label, value]);
    labels++;
  }
  if (labels > 1) for (const [label, value] of tied) value.id = idOf(`${label.id} ${value.text}`);
}

/** A line whose parents changed is still the same if it follows the same line, as when only the markup is new. */
function fallBackOnNeighbours(sides: [Line[], Line[]], idOf: (key: string) => number): void {
  const sidesOf = new Map<number, number>();
  for (const [side, lines] of sides.entries())
    for (const { id } of lines) sidesOf.set(id, (sidesOf.get(id) ?? 0) | (1 << side));
  for (const lines of sides) {
    let previous = -1;
    for (const line of lines) {
      line.isOrphan = sidesOf.get(line.id) !== BOTH_SIDES;
      if (!line.isOrphan) previous = line.id;
      else line.id = idOf(`${line.trailing ? "trailing" : `after ${previous}`} ${line.text}`);
    }
  }
}

export function matchLines(old: Snapshot, now: Snapshot): Matching {
  const [before, after] = [linesOf(old), linesOf(now)];
  const [olds, news] = [readLines(old, before, new Set(after)), readLines(now, after, new Set(before))];
  const ids = new Map<string, number>();
  const idOf = (key: string): number => ids.get(key) ?? ids.set(key, ids.size).size - 1;
  identify(olds, news, idOf);
  identify(news, olds, idOf);
  tieToLabels(olds, news, idOf);
  fallBackOnNeighbours([olds, news], idOf);

  const isSame = ([from, to]: Pair): boolean =>
    before[from] === after[to] || hasOnlyAged(before[from]!, after[to]!, now.at - old.at);
  const [oldIds, newIds] = [olds.map(({ id }) => id), news.map(({ id }) => id)];
  const kept = align(oldIds, newIds).filter(isSame);
  const [went, came] = [new Set(before.keys()), new Set(after.keys())];
  const pair = ([from, to]: Pair): boolean => went.delete(from) && came.delete(to);
  kept.forEach(pair);

  const spare = new Map<number, number[]>();
  for (const from of went) spare.get(oldIds[from]!)?.push(from) ?? spare.set(oldIds[from]!, [from]);
  const moved: Pair[] = [];
  for (const to of came) {
    if (news[to]!.isOrphan && !news[to]!.trailing) continue;
    const like = spare.get(newIds[to]!) ?? [];
    const tried = like.slice(-MAX_TRIES);
    const at = tried.findLastIndex((from) => isSame([from, to]));
    if (at >= 0) moved.push([like.splice(at - tried.length, 1)[0]!, to]);
  }
  moved.forEach(pair);
  return { before, after, kept, moved, removed: [...went], added: [...came] };
}
