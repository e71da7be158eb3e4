import type { ShownValue } from "../../shared/watch/compare/baseline.ts";
import type { DifferencePart } from "../../shared/watch/compare/difference.ts";
import type { Rehearsal } from "../../shared/watch/draft/rehearsal.ts";
import type { ShownItem } from "../../shared/watch/items/item.ts";
import { bold, dim } from "../output.ts";

const VALUE_WIDTH = 100;
const ITEMS_SHOWN = 20;

/** In local time, as 2027-01-31 07:00. */
export function timeOf(at: number | undefined): string {
  if (at === undefined) return "-";
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export const stateLine = ({ name, state, reason }: { name: string; state: string; reason?: string }): string =>
  `${bold(name)}: ${state}${reason ? ` (${reason})` : ""}`;

export function valueLines(values: Record<string, ShownValue>): string[] {
  return Object.entries(values).map(([name, { text, number }]) => {
    const shown = text === null ? "(not found)" : text.replace(/\s+/g, " ").slice(0, VALUE_WIDTH);
    return `  ${name} = ${shown}${number !== null && number !== text ? dim(` (${number})`) : ""}`;
  });
}

function itemLines(items: ShownItem[] = []): string[] {
  const lines = items.slice(0, ITEMS_SHOWN).map(({ title, url }) => `    - ${title}${url ? ` ${dim(url)}` : ""}`);
  return items.length > ITEMS_SHOWN ? [...lines, `    … and ${items.length - ITEMS_SHOWN} more`] : lines;
}

export const alertLines = (alerts: { message: string; items?: ShownItem[] }[]): string[] =>
  alerts.flatMap(({ message, items }) => [`  ${bold("Alert:")} ${message}`, ...itemLines(items)]);

/** A draft's items, and those that each of its rules would keep if they were new. */
export function draftItemLines({ items, kept = [] }: Pick<Rehearsal, "items" | "kept">): string[] {
  return [
    ...(items ? [`  Items: ${items.total}`, ...itemLines(items.first)] : []),
    ...kept.flatMap(({ rule, of, items, caveat }) => [
      `  ${rule} would keep ${items.length} of ${of}${caveat ? ` (${caveat})` : ""}`,
      ...itemLines(items),
    ]),
  ];
}

/** As `git diff --word-diff` marks them. */
export function markedText(difference: DifferencePart[]): string {
  const marked = difference.map(({ kind, text }) => {
    if (kind === "same") return text;
    return text.replace(/.+/g, (line) => bold(kind === "added" ? `{+${line}+}` : `[-${line}-]`));
  });
  return marked.join("").trim();
}
