import { clip } from "../../text/clip.ts";
import type { Verdicts } from "../about/verdicts.ts";
import { withoutAges } from "../compare/ages.ts";
import { type Baseline, isLost } from "../compare/baseline.ts";
import type { Comparison, Reading } from "../compare/comparison.ts";
import { type DifferencePart, excerptOf } from "../compare/difference.ts";
import { matchLines } from "../compare/match.ts";
import type { Notice, Report } from "../history/report.ts";
import { hasNews } from "../items/change.ts";
import { keyOf } from "../items/identity.ts";
import { shownItem } from "../items/item.ts";
import { memoryOf, remembered } from "../items/memory.ts";
import { TEXT } from "../read/extract.ts";
import { areComparable, decimal, percentChange, type Value } from "../read/value.ts";
import type { Facts } from "../rules/evaluate.ts";
import { describeNews, differenceOfList, type News, newsOf } from "./news.ts";
import type { Plan } from "./plan.ts";
import { type Offered, select } from "./selection.ts";

const VALUE_LENGTH = 200;
const MESSAGE_LENGTH = 1000;

const labelOf = (name: string): string => (/^\d+$/.test(name) ? `group ${name}` : name);
const short = (value: Value | undefined): string | null => (value ? clip(value.text, VALUE_LENGTH) : null);
const count = (lines: number, what: string): string[] =>
  lines > 0 ? [`${lines} line${lines > 1 ? "s" : ""} ${what}`] : [];
const linesAt = (lines: string[], places: number[]): string => places.map((at) => lines[at]).join("\n");

const lineKey = (line: string): string => keyOf(withoutAges(line).toLowerCase());

function describeChanges(old: Baseline, { values, text }: Comparison, names: string[], news: News[]): string {
  const moves = names.map(
    (name) => `${labelOf(name)} went from ${short(old.values[name]) || "blank"} to ${short(values[name]) || "blank"}`,
  );
  const lines = text ? [...count(text.added.length, "added"), ...count(text.removed.length, "removed")] : [];
  const rest = describeNews(news) || (text ? `The text changed: ${lines.join(", ")}` : []);
  return moves.concat(rest).join("; ");
}

/** The part of an alert that lists what it is about. */
function listing({ list }: Comparison, news: News[]): Pick<Notice, "items" | "difference"> {
  const items = new Set(news.map(({ item }) => item));
  const edited = list?.edited.filter(([, after]) => items.has(after)) ?? [];
  if (items.size === 0) return {};
  return {
    items: [...items].map(shownItem),
    difference: edited.length > 0 ? differenceOfList({ added: [], edited, removed: [] }) : undefined,
  };
}

function differenceIn(old: Baseline, { values, changed, text, list }: Comparison): DifferencePart[] {
  if (list && hasNews(list)) return differenceOfList(list);
  const passages = changed
    .map((name) => [old.values[name]!, values[name]!] as const)
    .filter((pair) => pair.some((value) => value.text.length > VALUE_LENGTH / 2))
    .map(([before, after]) => matchLines({ ...before, at: 0 }, { ...after, at: 0 }));
  return excerptOf(text ? [text] : passages);
}

/** Steps 5 and 6 of the paper's Algorithm 1: a string alerts on any change, and a number on one above the threshold. */
function applyThresholds({ definition }: Plan, old: Baseline, comparison: Comparison, report: Report): void {
  const passed = comparison.changed.filter((name) => {
    const [before, after] = [old.values[name]!, comparison.values[name]!];
    const threshold = definition.values[name]?.threshold ?? definition.threshold;
    if (!threshold || !areComparable(before, after)) return true;
    const percent = percentChange(decimal(before.number!), decimal(after.number!)).abs();
    const fired = percent.gt(threshold.slice(0, -1));
    const size = percent.isFinite() ? `by ${percent.toDecimalPlaces(3)}%` : "from zero";
    report.outcomes.push({
      rule: null,
      fired,
      why: `${labelOf(name)} changed ${size}, ${fired ? "" : "not "}above ${threshold}`,
    });
    return fired;
  });
  const news = (comparison.list?.added ?? []).map((item): News => ({ kind: "added", item }));
  if (passed.length > 0 || comparison.text || news.length > 0)
    report.alerts.push({
      rule: null,
      message: describeChanges(old, comparison, passed, news),
      ...listing(comparison, news),
    });
}

/** What rules may ask about a check, but for what they ask of each item. */
export function factsOf(
  { patterns }: Plan,
  old: Baseline,
  comparison: Comparison,
  wholeText: string | undefined,
): Facts {
  const { values, changed, text, list, reordered } = comparison;
  const seen = new Set(text && old.seenLines);
  return {
    patterns,
    marks: old.numbers,
    edited: "",
    unseen: text
      ? linesAt(
          text.after,
          text.added.filter((at) => !old.seenLines || !seen.has(lineKey(text.after[at]!))),
        )
      : "",
    values,
    old: old.values,
    oldNumbers: old.numbers,
    changed,
    modified: changed.length > 0 || text !== undefined || (list !== undefined && hasNews(list)),
    reordered,
    text: TEXT in comparison.faults ? undefined : wholeText,
    added: text ? linesAt(text.after, text.added) : "",
    removed: text ? linesAt(text.before, text.removed) : "",
  };
}

function applyRules(
  plan: Plan,
  old: Baseline,
  comparison: Comparison,
  next: Baseline,
  report: Report,
  { facts, ...offered }: Offered & { facts: Facts },
): void {
  const { values, changed, reordered } = comparison;
  const isFirstReading =
    Object.keys(values).some((name) => !old.values[name]) || (next.text && !old.text) || (next.items && !old.items);
  for (const rule of plan.rules) {
    const { source, uses } = rule;
    const marks = old.marks[source];
    if (marks && !report.changed && !isFirstReading && !(reordered && uses.has("reordered"))) continue;
    const { fired, why, message, notNumbers, kept } = select(rule, { ...facts, marks: marks ?? old.numbers }, offered);
    const caveat = uses.has("about") && offered.verdicts?.caveat ? ` (${offered.verdicts.caveat})` : "";
    const drifts = uses.has("drift") || uses.has("percent-drift");
    next.marks[source] = drifts ? { ...next.numbers, ...(!fired && (marks ?? old.numbers)) } : {};
    for (const name of notNumbers) {
      next.problems[name] = {
        reason: `${labelOf(name)} is "${short(values[name])}", which is not a number`,
        rule: source,
      };
    }
    report.outcomes.push({ rule: source, fired, why: clip(why, MESSAGE_LENGTH / 2) + caveat });
    report.downloaded ||= fired && rule.downloads;
    if (message === undefined) continue;
    const present = Object.entries(values).map(([name, value]) => `${labelOf(name)} is ${short(value)}`);
    report.alerts.push({
      rule: source,
      message: (message || describeChanges(old, comparison, changed, kept) || present.join("; ") || why) + caveat,
      ...listing(comparison, kept),
    });
  }
}

/** One alert when something breaks, and one when it mends. */
function reportHealth(old: Baseline, next: Baseline, report: Report): void {
  const fresh = Object.entries(next.problems).filter(([name]) => !old.problems[name]);
  const mended = Object.keys(old.problems).filter((name) => !next.problems[name]);
  if (mended.length > 0) {
    const found = mended.map((name) =>
      name === TEXT
        ? next.items
          ? `it lists ${next.items.list.length === 1 ? "1 item" : `${next.items.list.length} items`}`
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

/** What is to be kept of the text or the list. It is the old one unless there is something to learn. */
function nextText(
  plan: Plan,
  old: Baseline,
  { text, list, reordered }: Comparison,
  reading: Reading,
): Pick<Baseline, "text" | "items" | "seenLines"> {
  if (!plan.watchesText || TEXT in reading.faults) return {};
  if (list) return hasNews(list) || list.hasReturns || reordered ? { items: memoryOf(list.list, old.items) } : {};
  if (reading.items) return { text: undefined, items: memoryOf(reading.items) };
  const next = !old.text || text || reordered ? reading.snapshot() : old.text;
  const asksForUnseen = plan.rules.some(({ uses }) => uses.has("unseen"));
  return {
    text: next,
    seenLines: asksForUnseen ? remembered(old.seenLines, next.text.split("\n").map(lineKey)) : undefined,
  };
}

function nextBaseline(plan: Plan, old: Baseline, comparison: Comparison, reading: Reading): Baseline {
  const numbers = Object.entries(comparison.values).flatMap(([name, { number }]) =>
    number === null ? [] : [[name, number]],
  );
  const lost = Object.entries(comparison.faults).map(([name, reason]) => [name, { reason }]);
  const stillNotNumbers = Object.entries(old.problems).filter(
    ([name, problem]) => !isLost(problem) && comparison.values[name]?.number === null,
  );
  return {
    ...old,
    ...nextText(plan, old, comparison, reading),
    values: { ...old.values, ...comparison.values },
    numbers: { ...old.numbers, ...Object.fromEntries(numbers) },
    locators: { ...old.locators, ...reading.locators },
    problems: Object.fromEntries([...stillNotNumbers, ...lost]),
    marks: { ...old.marks },
  };
}

function noteOn({ definition }: Plan, old: Baseline, comparison: Comparison, next: Baseline): string | undefined {
  const { list, reordered } = comparison;
  if (list && hasNews(list)) return undefined;
  if (list?.hasReturns) return "Items that were seen before came back.";
  if (reordered) return `${list ? "Items" : "Lines"} only changed order.`;
  if (next.items && !old.items)
    return `First reading, of ${next.items.list.length === 1 ? "1 item" : `${next.items.list.length} items`}.`;
  const isLabel = (name: string): boolean =>
    !/^(first|last|\d+)$/i.test(String(definition.values[name]?.column ?? "first"));
  const renamed = Object.entries(next.locators).find(
    ([name, { header }]) => isLabel(name) && header !== (old.locators[name]?.header ?? header),
  );
  if (renamed) return `The column of ${renamed[0]} is now headed "${renamed[1].header}".`;
  return old.text || old.items || Object.keys(old.values).length > 0 ? undefined : "First reading.";
}

/** What follows from a comparison: the next baseline and a report. Undefined if there is nothing to keep. */
export function evaluateChange(
  plan: Plan,
  old: Baseline,
  compared: Comparison,
  reading: Reading,
  verdicts?: Verdicts,
): { baseline: Baseline; report: Report } | undefined {
  // A front page is in a new order at every check, which is worth a version only to a rule that asks.
  const asksForOrder = plan.rules.some(({ uses }) => uses.has("reordered"));
  const comparison = asksForOrder && compared.list?.reordered ? { ...compared, reordered: true } : compared;
  const baseline = nextBaseline(plan, old, comparison, reading);
  const learned =
    baseline.text !== old.text ||
    baseline.items !== old.items ||
    Object.keys(baseline.values).length > Object.keys(old.values).length ||
    JSON.stringify(baseline.locators) !== JSON.stringify(old.locators);
  if (!comparison.differs && !learned && plan.rules.every(({ source }) => old.marks[source])) return undefined;
  const shown =
    comparison.changed.length > 0 || comparison.differs ? comparison.changed : Object.keys(comparison.values);
  const facts = factsOf(plan, old, comparison, baseline.text?.text ?? reading.text);
  const report: Report = {
    changed: facts.modified,
    note: noteOn(plan, old, comparison, baseline),
    changes: shown.map((name) => ({
      label: labelOf(name),
      old: short(old.values[name]),
      new: short(comparison.values[name]),
    })),
    difference: differenceIn(old, comparison),
    outcomes: [],
    alerts: [],
    downloaded: facts.modified && plan.definition.download === true,
  };
  if (plan.rules.length === 0) applyThresholds(plan, old, comparison, report);
  else {
    const offered = { news: newsOf(comparison, reading), isList: baseline.items !== undefined, verdicts };
    applyRules(plan, old, comparison, baseline, report, { facts, ...offered });
  }
  reportHealth(old, baseline, report);
  for (const alert of report.alerts) alert.message = clip(alert.message, MESSAGE_LENGTH);
  return { baseline, report };
}
