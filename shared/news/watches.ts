import type { Platform } from "../ports/platform.ts";
import { clip } from "../text/clip.ts";
import type { DifferencePart } from "../watch/compare/difference.ts";
import type { Report } from "../watch/history/report.ts";
import { listVersions } from "../watch/history/versions.ts";

export interface LastChange {
  /** In a line: the new items, or the first line that changed. Absent where only values did. */
  summary?: string;
  changes?: Report["changes"];
  added?: string;
  removed?: string;
}

/** Enough to say what happened. The watch's history has the rest. */
const LONGEST_TEXT = 400;
const MOST_VALUES = 10;
/** A failed check or an edit may have come since the change. */
const VERSIONS_READ = 5;

function textOf(difference: DifferencePart[], kind: DifferencePart["kind"]): string | undefined {
  const texts = difference.flatMap((part) => (part.kind === kind ? part.text.trim() : []));
  return clip(texts.join(" … "), LONGEST_TEXT) || undefined;
}

/** The line of the new text in which the first addition stands. */
function firstNewLine(difference: DifferencePart[]): string | undefined {
  const kept = difference.filter(({ kind }) => kind !== "removed");
  const at = kept.findIndex(({ kind, text }) => kind === "added" && text.trim());
  if (at < 0) return undefined;
  const joined = (parts: DifferencePart[]): string => parts.map(({ text }) => text).join("");
  const [before, after] = [joined(kept.slice(0, at)), joined(kept.slice(at))];
  const end = before.length + after.search(/\S/);
  const text = before + after;
  // In a long paragraph, the change would otherwise be cut off.
  const start = text.lastIndexOf("\n", end) + 1;
  const line = end - start > LONGEST_TEXT / 4 ? `… ${text.slice(end)}` : text.slice(start);
  return line.split("\n", 1)[0];
}

export async function lastChangeOf(platform: Platform, watchId: string): Promise<LastChange> {
  const versions = await listVersions(platform, watchId, { descending: true, limit: VERSIONS_READ });
  const { changes = [], difference = [], alerts = [] } = versions.find(({ changed }) => changed) ?? {};
  if (changes.length > 0) return { changes: changes.slice(0, MOST_VALUES) };
  const [added, removed] = [textOf(difference, "added"), textOf(difference, "removed")];
  const summary =
    alerts.find(({ items }) => items)?.message ?? firstNewLine(difference) ?? (removed && `Removed: ${removed}`);
  return { summary: summary && clip(summary.replace(/\s+/g, " "), LONGEST_TEXT), added, removed };
}
