import { type Matching, matchLines, type Snapshot } from "./match.ts";
import { fitsTemplate, templateOf } from "./noise.ts";
import { countsOf } from "./outline.ts";

/** A search for matching lines gives up after this many misses in all, which keeps its time linear. */
const MAX_MISSES = 20_000;

/** Gives a function that tells whether a copy of a line is left among those at `indexes`, and uses it up. */
function copiesOf(lines: string[], indexes: number[]): (line: string) => boolean {
  const left = countsOf(indexes.map((at) => lines[at]!));
  return (line) => left.set(line, (left.get(line) ?? 0) - 1).get(line)! >= 0;
}

/** For each of `some`, the line above it that is not one of them. It tells where in the page they stand. */
function anchorsOf(lines: string[], some: number[]): Map<number, string> {
  const anchors = new Map<number, string>();
  for (const at of some) anchors.set(at, anchors.get(at - 1) ?? lines[at - 1] ?? "");
  return anchors;
}

/** Gives a function that takes the first line which passes a test out of `indexes`, and returns what the test did. */
function taker(lines: string[], indexes: Set<number>): <Result>(test: (line: string) => Result) => Result | undefined {
  let misses = 0;
  return (test) => {
    for (const at of indexes) {
      if (misses >= MAX_MISSES) break;
      const result = test(lines[at]!);
      if (result && indexes.delete(at)) return result;
      misses++;
    }
    return undefined;
  };
}

/**
 * What changed from `old` to `first` and still held in `second`, a fetch made just after it. Nothing is learned from
 * one check for the next, so a real change that happens to fall between two fetches is only reported a check later.
 */
export function compareTexts(old: Snapshot, first: Snapshot, second = first): Matching {
  const change = matchLines(old, first);
  if (second.text === first.text) return change;
  const { before, after } = change;
  const [again, flicker] = [matchLines(old, second), matchLines(first, second)];
  const unsteady = new Set(flicker.removed);
  const [stillGone, stillNew] = [copiesOf(before, again.removed), copiesOf(again.after, again.added)];
  const removed = new Set(change.removed.filter((at) => stillGone(before[at]!)));
  const inSecond = new Map([...flicker.kept, ...flicker.moved]);
  const added = change.added.filter((at) => inSecond.has(at) && stillNew(again.after[inSecond.get(at)!]!));

  const isNew = copiesOf(again.after, again.added);
  const unpaired = new Set(flicker.added.filter((at) => isNew(again.after[at]!)));
  const [takePartner, takeEarlier] = [taker(again.after, unpaired), taker(before, removed)];
  const [oldAnchors, newAnchors] = [anchorsOf(before, change.removed), anchorsOf(after, change.added)];
  const rotating = new Map<string, number>();
  for (const at of change.added.filter((at) => unsteady.has(at))) {
    if (unpaired.size === 0) break;
    const template = takePartner((other) => templateOf(after[at]!, other));
    const anchor = newAnchors.get(at)!;
    if (!template) rotating.set(anchor, (rotating.get(anchor) ?? 0) + 1);
    else if (!takeEarlier((earlier) => fitsTemplate(earlier, template))) added.push(at);
  }
  // Where whole lines rotate, as advertisements do, as many old lines in the same place rotated too.
  for (const at of removed) {
    const anchor = oldAnchors.get(at)!;
    const left = rotating.get(anchor) ?? 0;
    if (left > 0) removed.delete(at);
    rotating.set(anchor, left - 1);
  }
  const moved = flicker.moved.length === 0 && again.moved.length > 0 ? change.moved : [];
  return { ...change, moved, removed: [...removed], added: added.sort((a, b) => a - b) };
}
