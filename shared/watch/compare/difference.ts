import { diffArrays } from "diff";
import type { Pair } from "./align.ts";
import type { Matching } from "./match.ts";

/** Without the added parts they spell the old text, and without the removed ones the new. */
export interface DifferencePart {
  kind: "same" | "added" | "removed";
  text: string;
}

/** A passage that was rewritten further, or is longer, is shown as replaced whole, which keeps the time linear. */
const MAX_EDITS = 400;
const MAX_PASSAGE = 200_000;

function wordDifference(before: string, after: string): DifferencePart[] {
  const wordsOf = (text: string): string[] => text.match(/\s+|[^\s"{}]+|./g) ?? [];
  const isCompared = before && after && before.length + after.length <= MAX_PASSAGE;
  const parts = isCompared && diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS });
  if (!parts)
    return [
      { kind: "removed", text: before },
      { kind: "added", text: after },
    ];
  return parts.map(({ added, removed, value }) => ({
    kind: added ? "added" : removed ? "removed" : "same",
    text: value.join(""),
  }));
}

/** A run of old lines and the new ones in their place, as `[from, to)`. */
type Hunk = [old: Pair, now: Pair];

/** Adds a change to `parts`, marked word by word, except in the hunks that `isOmitted`, which give an ellipsis. */
function mark({ before, after, kept }: Matching, parts: DifferencePart[], isOmitted?: (hunk: Hunk) => boolean): void {
  const append = (part: DifferencePart): void => {
    const last = parts.at(-1);
    if (last?.kind === part.kind) last.text += part.text;
    else if (part.text) parts.push(part);
  };
  const textOf = (lines: string[], [from, to]: Pair): string =>
    from < to ? `${lines.slice(from, to).join("\n")}\n` : "";
  const appendHunk = (old: Pair, now: Pair): void => {
    const [went, came] = [textOf(before, old), textOf(after, now)];
    if (went === came) append({ kind: "same", text: came });
    else if (isOmitted?.([old, now])) append({ kind: "same", text: "…\n" });
    else wordDifference(went, came).forEach(append);
  };
  let [old, now] = [0, 0];
  for (const [from, to] of kept) {
    appendHunk([old, from], [now, to]);
    [old, now] = [from + 1, to + 1];
    appendHunk([from, old], [to, now]);
  }
  appendHunk([old, before.length], [now, after.length]);
}

/** The whole of both texts. What only moved, and noise, is marked too, or one side would be a text that never was. */
export function differenceOf(changes: Matching[]): DifferencePart[] {
  const parts: DifferencePart[] = [];
  for (const change of changes) mark(change, parts);
  return parts;
}

const CONTEXT = 80;
const MAX_EXCERPT = 6000;
/** More moved lines than this would bury the change. */
const MAX_MOVED = 20;

function minorHunksOf(change: Matching): (hunk: Hunk) => boolean {
  const moved = change.moved.length > MAX_MOVED ? [] : change.moved;
  const went = new Set([...change.removed, ...moved.map(([from]) => from)]);
  const came = new Set([...change.added, ...moved.map(([, to]) => to)]);
  const holds = (lines: Set<number>, [from, to]: Pair): boolean =>
    Array.from({ length: to - from }).some((_, at) => lines.has(from + at));
  return ([old, now]) => !holds(went, old) && !holds(came, now);
}

/** The changes with a little of what surrounds them, short enough for an alert. */
export function excerptOf(changes: Matching[]): DifferencePart[] {
  const parts: DifferencePart[] = [];
  for (const change of changes) mark(change, parts, minorHunksOf(change));
  const excerpt: DifferencePart[] = [];
  let room = MAX_EXCERPT;
  for (const [at, { kind, text }] of parts.entries()) {
    if (room <= 0) return [...excerpt, { kind: "same", text: "\n… and more" }];
    const head = at === 0 ? "" : text.slice(0, CONTEXT).replace(/\s\S*$/, "");
    const tail = at === parts.length - 1 ? "" : text.slice(-CONTEXT).replace(/^\S*\s/, "");
    const kept = kind === "same" && text.length > 2 * CONTEXT ? `${head}\n…\n${tail}` : text;
    excerpt.push({ kind, text: kept.length > room ? `${kept.slice(0, room)}…` : kept });
    room -= kept.length + 20;
  }
  return excerpt;
}
