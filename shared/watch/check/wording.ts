import { clip } from "../../text/clip.ts";
import type { Baseline } from "../compare/baseline.ts";
import type { Comparison } from "../compare/comparison.ts";
import { type DifferencePart, excerptOf } from "../compare/difference.ts";
import { matchLines } from "../compare/match.ts";
import type { Notice, Report } from "../history/report.ts";
import { hasNews } from "../items/change.ts";
import { shownItem } from "../items/item.ts";
import type { ItemMemory } from "../items/memory.ts";
import { TEXT } from "../read/extract.ts";
import type { Value } from "../read/value.ts";
import { describeNews, differenceOfList, type News } from "./news.ts";
import type { Plan } from "./plan.ts";

const VALUE_LENGTH = 200;

export const labelOf = (name: string): string => (/^\d+$/.test(name) ? `group ${name}` : name);
export const short = (value: Value | undefined): string | null => (value ? clip(value.text, VALUE_LENGTH) : null);
const count = (lines: number, what: string): string[] =>
  lines > 0 ? [`${lines} line${lines > 1 ? "s" : ""} ${what}`] : [];
const itemCount = ({ list }: ItemMemory): string => (list.length === 1 ? "1 item" : `${list.length} items`);

export function describeChanges(old: Baseline, { values, text }: Comparison, names: string[], news: News[]): string {
  const moves = names.map(
    (name) => `${labelOf(name)} went from ${short(old.values[name]) || "blank"} to ${short(values[name]) || "blank"}`,
  );
  const lines = text ? [...count(text.added.length, "added"), ...count(text.removed.length, "removed")] : [];
  const rest = describeNews(news) || (text ? `The text changed: ${lines.join(", ")}` : []);
  return moves.concat(rest).join("; ");
}

/** The part of an alert that lists what it is about. */
export function listing({ list }: Comparison, news: News[]): Pick<Notice, "items" | "difference"> {
  const items = new Set(news.map(({ item }) => item));
  const edited = list?.edited.filter(([, after]) => items.has(after)) ?? [];
  if (items.size === 0) return {};
  return {
    items: [...items].map(shownItem),
    difference: edited.length > 0 ? differenceOfList({ added: [], edited, removed: [] }) : undefined,
  };
}

export function differenceIn(old: Baseline, { values, changed, text, list }: Comparison): DifferencePart[] {
  if (list && hasNews(list)) return differenceOfList(list);
  const passages = changed
    .map((name) => [old.values[name]!, values[name]!] as const)
    .filter((pair) => pair.some((value) => value.text.length > VALUE_LENGTH / 2))
    .map(([before, after]) => matchLines({ ...before, at: 0 }, { ...after, at: 0 }));
  return excerptOf(text ? [text] : passages);
}

/** One alert when something breaks, and one when it mends. */
export function reportHealth(old: Baseline, next: Baseline, report: Report): void {
  const fresh = Object.entries(next.problems).filter(([name]) => !old.problems[name]);
  const mended = Object.keys(old.problems).filter((name) => !next.problems[name]);
  if (mended.length > 0) {
    const found = mended.map((name) =>
      name === TEXT
        ? next.items
          ? `it lists ${itemCount(next.items)}`
          : "the text is back"
        : `${labelOf(name)} is ${short(next.values[name])}`,
    );
    // With no rules, the change that came with it is told in the same alert.
    const change = report.alerts[0]?.rule === null ? report.alerts.shift() : undefined;
    const message = `Recovered: ${found.join("; ")}${change ? `. ${change.message}` : ""}`;
    report.alerts.unshift({ ...change, rule: null, message, health: "recovered" });
  }
  if (fresh.length > 0) {
    const reasons = new Set(fresh.map(([, { reason }]) => reason));
    report.alerts.unshift({ rule: null, message: `The watch is broken: ${[...reasons].join("; ")}`, health: "broken" });
  }
}

export function noteOn(
  { definition }: Plan,
  old: Baseline,
  comparison: Comparison,
  next: Baseline,
): string | undefined {
  const { list, reordered } = comparison;
  if (list && hasNews(list)) return undefined;
  if (list?.hasReturns) return "Items that were seen before came back.";
  if (reordered) return `${list ? "Items" : "Lines"} only changed order.`;
  if (next.items && !old.items) return `First reading, of ${itemCount(next.items)}.`;
  const isLabel = (name: string): boolean =>
    !/^(first|last|\d+)$/i.test(String(definition.values[name]?.column ?? "first"));
  const renamed = Object.entries(next.locators).find(
    ([name, { header }]) => isLabel(name) && header !== (old.locators[name]?.header ?? header),
  );
  if (renamed) return `The column of ${renamed[0]} is now headed "${renamed[1].header}".`;
  return old.text || old.items || Object.keys(old.values).length > 0 ? undefined : "First reading.";
}
