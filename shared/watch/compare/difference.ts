import { diffArrays } from "diff";
import type { TextChange } from "./text-change.ts";

/** Without the added parts they spell the old text, and without the removed ones the new. */
export interface DifferencePart {
  kind: "same" | "added" | "removed";
  text: string;
}

/** A passage that was rewritten further than this is shown as replaced whole, which keeps the time linear. */
const MAX_EDITS = 400;

function wordDifference(before: string, after: string): DifferencePart[] {
  const wordsOf = (text: string): string[] => text.match(/\s+|[^\s"{}]+|./g) ?? [];
  const parts = before && after && diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS });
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

/** The new text with its changes marked word by word. Lines that only moved, and noise, are shown as the same. */
export function differenceOf({ before, after, removed, added }: TextChange): DifferencePart[] {
  const [gone, come] = [new Set(removed), new Set(added)];
  const parts: DifferencePart[] = [];
  const append = (part: DifferencePart): void => {
    const last = parts.at(-1);
    if (last?.kind === part.kind) last.text += part.text;
    else if (part.text) parts.push(part);
  };
  for (let old = 0, now = 0; old < before.length || now < after.length; old++, now++) {
    let [went, came] = ["", ""];
    while (gone.has(old)) went += `${before[old++]}\n`;
    while (come.has(now)) came += `${after[now++]}\n`;
    if (went || came) wordDifference(went, came).forEach(append);
    if (now < after.length) append({ kind: "same", text: `${after[now]}\n` });
  }
  return parts;
}

const CONTEXT = 80;
const MAX_EXCERPT = 6000;

/** The changes with a little of what surrounds them, short enough for an alert. */
export function excerptOf(parts: DifferencePart[]): DifferencePart[] {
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
