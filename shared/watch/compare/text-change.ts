import { fitsTemplate, settled, templateOf } from "./noise.ts";

export interface DatedText {
  text: string;
  at: number;
}

interface Line {
  index: number;
  text: string;
}

/** The lines of both texts, and the places of those that really went or came. */
export interface TextChange {
  before: string[];
  after: string[];
  removed: number[];
  added: number[];
  /** The lines that stayed are in a new order, which held in both fetches. */
  reordered: boolean;
}

/** A search for matching lines gives up after this many misses in all, which keeps its time linear. */
const MAX_MISSES = 20_000;

const linesOf = (text: string): Line[] => (text ? text.split("\n").map((line, index) => ({ index, text: line })) : []);

/** Those of `lines` that `others` has no copy left for, wherever they stand. */
function without(lines: Line[], others: Line[]): Line[] {
  const spare = new Map<string, number>();
  const same = (at: number): boolean => lines[at] !== undefined && lines[at].text === others[at]?.text;
  let start = 0;
  while (same(start)) start++;
  let tail = 0;
  const most = Math.min(lines.length, others.length) - start;
  // Of a line that is repeated, the copies at an unchanged start or end are the ones that stayed.
  while (tail < most && lines.at(-1 - tail)!.text === others.at(-1 - tail)!.text) tail++;
  for (const { text } of others.slice(start, others.length - tail)) spare.set(text, (spare.get(text) ?? 0) + 1);
  return lines.slice(start, lines.length - tail).filter(({ text }) => {
    const left = spare.get(text) ?? 0;
    spare.set(text, left - 1);
    return left <= 0;
  });
}

/** The lines that only the first text has and those that only the second has, with ages and clocks set aside. */
function unshared(a: Line[], aAt: number, b: Line[], bAt: number): [Line[], Line[]] {
  const settle = (lines: Line[], at: number): Line[] =>
    lines.map((line) => ({ ...line, text: settled(line.text, at) }));
  const [onlyA, onlyB] = [settle(without(a, b), aAt), settle(without(b, a), bAt)];
  return [without(onlyA, onlyB), without(onlyB, onlyA)];
}

/** For each of `some`, the line above it that is not one of them. It tells where in the page they stand. */
function anchorsOf(all: Line[], some: Line[]): Map<number, string> {
  const anchors = new Map<number, string>();
  for (const { index } of some) anchors.set(index, anchors.get(index - 1) ?? all[index - 1]?.text ?? "");
  return anchors;
}

/** Gives a function that takes the first line which passes a test out of `lines`, and returns what the test did. */
function taker(lines: Set<Line>): <Result>(test: (text: string) => Result) => Result | undefined {
  let misses = 0;
  return (test) => {
    for (const line of lines) {
      if (misses >= MAX_MISSES) break;
      const result = test(line.text);
      if (result && lines.delete(line)) return result;
      misses++;
    }
    return undefined;
  };
}

function orderOf(all: Line[], loose: Line[]): string {
  const skipped = new Set(loose.map(({ text }) => text));
  return all.flatMap(({ text }) => (skipped.has(text) ? [] : text)).join("\n");
}

/**
 * What changed from `old` to `first` and still held in `second`, a fetch made just after it. Nothing is learned from
 * one check for the next, so a real change that happens to fall between two fetches is only reported a check later.
 */
export function compareTexts(old: DatedText, first: DatedText, second = first): TextChange {
  const [before, after] = [linesOf(old.text), linesOf(first.text)];
  const again = second.text === first.text ? after : linesOf(second.text);
  const [gone, come] = unshared(before, old.at, after, first.at);
  const [onlyFirst, onlySecond] = unshared(after, first.at, again, second.at);
  const unsteady = new Set(onlyFirst.map(({ index }) => index));
  const added = new Set(come.map(({ index }) => index).filter((index) => !unsteady.has(index)));
  const removed = new Set(without(gone, onlySecond));
  const unpaired = new Set(without(onlySecond, gone));
  const [oldAnchors, newAnchors] = [anchorsOf(before, gone), anchorsOf(after, come)];
  const rotating = new Map<string, number>();
  const [takePartner, takeEarlier] = [taker(unpaired), taker(removed)];
  for (const line of come.filter(({ index }) => unsteady.has(index))) {
    if (unpaired.size === 0) break;
    const template = takePartner((other) => templateOf(line.text, other));
    const anchor = newAnchors.get(line.index)!;
    if (!template) rotating.set(anchor, (rotating.get(anchor) ?? 0) + 1);
    else if (!takeEarlier((earlier) => fitsTemplate(earlier, template))) added.add(line.index);
  }
  // Where whole lines rotate, as advertisements do, as many old lines in the same place rotated too.
  for (const line of removed) {
    const anchor = oldAnchors.get(line.index)!;
    const left = rotating.get(anchor) ?? 0;
    if (left > 0) removed.delete(line);
    rotating.set(anchor, left - 1);
  }
  const loose = [before, after, again].flatMap((lines, at, all) =>
    all.flatMap((other) => (other === all[at] ? [] : without(lines, other))),
  );
  const order = orderOf(after, loose);
  return {
    before: before.map(({ text }) => text),
    after: after.map(({ text }) => text),
    removed: [...removed].map(({ index }) => index),
    added: [...added].sort((a, b) => a - b),
    reordered: order !== orderOf(before, loose) && order === orderOf(again, loose),
  };
}
