import { clip } from "../../text/clip.ts";
import { type Baseline, isLost } from "../compare/baseline.ts";
import type { Comparison, Reading } from "../compare/comparison.ts";
import { type DifferencePart, excerptOf } from "../compare/difference.ts";
import { matchLines } from "../compare/match.ts";
import type { Report } from "../history/report.ts";
import { TEXT } from "../read/extract.ts";
import { areComparable, decimal, percentChange, type Value } from "../read/value.ts";
import { evaluateRule, type Facts } from "../rules/evaluate.ts";
import type { Plan } from "./plan.ts";

const VALUE_LENGTH = 200;
const MESSAGE_LENGTH = 1000;

const labelOf = (name: string): string => (/^\d+$/.test(name) ? `group ${name}` : name);
const short = (value: Value | undefined): string | null => (value ? clip(value.text, VALUE_LENGTH) : null);
const count = (lines: number, what: string): string[] =>
  lines > 0 ? [`${lines} line${lines > 1 ? "s" : ""} ${what}`] : [];
const linesAt = (lines: string[], places: number[]): string => places.map((at) => lines[at]).join("\n");

function describeChanges(old: Baseline, { values, text }: Comparison, names: string[]): string {
  const moves = names.map(
    (name) => `${labelOf(name)} went from ${short(old.values[name]) || "blank"} to ${short(values[name]) || "blank"}`,
  );
  const lines = text ? [...count(text.added.length, "added"), ...count(text.removed.length, "removed")] : [];
  return [...moves, ...(text ? [`The text changed: ${lines.join(", ")}`] : [])].join("; ");
}

function differenceIn(old: Baseline, { values, changed, text }: Comparison): DifferencePart[] {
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
  if (passed.length > 0 || comparison.text)
    report.alerts.push({ rule: null, message: describeChanges(old, comparison, passed) });
}

function applyRules(plan: Plan, old: Baseline, comparison: Comparison, next: Baseline, report: Report): void {
  const { values, changed, text, reordered } = comparison;
  const facts: Omit<Facts, "marks"> = {
    values,
    old: old.values,
    oldNumbers: old.numbers,
    changed,
    modified: report.changed,
    reordered,
    text: TEXT in comparison.faults ? undefined : next.text?.text,
    added: text ? linesAt(text.after, text.added) : "",
    removed: text ? linesAt(text.before, text.removed) : "",
  };
  const isFirstReading = Object.keys(values).some((name) => !old.values[name]) || (next.text && !old.text);
  for (const rule of plan.rules) {
    const { source, uses } = rule;
    const marks = old.marks[source];
    if (marks && !report.changed && !isFirstReading && !(reordered && uses.has("reordered"))) continue;
    const { fired, why, message, notNumbers } = evaluateRule(rule, { ...facts, marks: marks ?? old.numbers });
    const drifts = uses.has("drift") || uses.has("percent-drift");
    next.marks[source] = drifts ? { ...next.numbers, ...(!fired && (marks ?? old.numbers)) } : {};
    for (const name of notNumbers) {
      next.problems[name] = {
        reason: `${labelOf(name)} is "${short(values[name])}", which is not a number`,
        rule: source,
      };
    }
    report.outcomes.push({ rule: source, fired, why: clip(why, MESSAGE_LENGTH / 2) });
    report.downloaded ||= fired && rule.downloads;
    if (message === undefined) continue;
    const present = Object.entries(values).map(([name, value]) => `${labelOf(name)} is ${short(value)}`);
    report.alerts.push({
      rule: source,
      message: message || describeChanges(old, comparison, changed) || present.join("; ") || why,
    });
  }
}

/** One alert when something breaks, and one when it mends. */
function reportHealth(old: Baseline, next: Baseline, report: Report): void {
  const fresh = Object.entries(next.problems).filter(([name]) => !old.problems[name]);
  const mended = Object.keys(old.problems).filter((name) => !next.problems[name]);
  if (mended.length > 0) {
    const found = mended.map((name) =>
      name === TEXT ? "the text is back" : `${labelOf(name)} is ${short(next.values[name])}`,
    );
    // With no rules, the change that came with it is told in the same alert.
    const change = report.alerts[0]?.rule === null ? `. ${report.alerts.shift()!.message}` : "";
    report.alerts.unshift({ rule: null, message: `Recovered: ${found.join("; ")}${change}`, health: "recovered" });
  }
  if (fresh.length > 0) {
    const reasons = new Set(fresh.map(([, { reason }]) => reason));
    report.alerts.unshift({ rule: null, message: `The watch is broken: ${[...reasons].join("; ")}`, health: "broken" });
  }
}

function nextBaseline(plan: Plan, old: Baseline, comparison: Comparison, reading: Reading): Baseline {
  const numbers = Object.entries(comparison.values).flatMap(([name, { number }]) =>
    number === null ? [] : [[name, number]],
  );
  const lost = Object.entries(comparison.faults).map(([name, reason]) => [name, { reason }]);
  const stillNotNumbers = Object.entries(old.problems).filter(
    ([name, problem]) => !isLost(problem) && comparison.values[name]?.number === null,
  );
  const takesText =
    plan.watchesText && !(TEXT in reading.faults) && (!old.text || comparison.text || comparison.reordered);
  return {
    ...old,
    text: takesText ? reading.snapshot() : old.text,
    values: { ...old.values, ...comparison.values },
    numbers: { ...old.numbers, ...Object.fromEntries(numbers) },
    locators: { ...old.locators, ...reading.locators },
    problems: Object.fromEntries([...stillNotNumbers, ...lost]),
    marks: { ...old.marks },
  };
}

function noteOn({ definition }: Plan, old: Baseline, comparison: Comparison, next: Baseline): string | undefined {
  if (comparison.reordered) return "Lines only changed order.";
  const isLabel = (name: string): boolean =>
    !/^(first|last|\d+)$/i.test(String(definition.values[name]?.column ?? "first"));
  const renamed = Object.entries(next.locators).find(
    ([name, { header }]) => isLabel(name) && header !== (old.locators[name]?.header ?? header),
  );
  if (renamed) return `The column of ${renamed[0]} is now headed "${renamed[1].header}".`;
  return old.text || Object.keys(old.values).length > 0 ? undefined : "First reading.";
}

/** What follows from a comparison: the next baseline and a report. Undefined if there is nothing to keep. */
export function evaluateChange(
  plan: Plan,
  old: Baseline,
  comparison: Comparison,
  reading: Reading,
): { baseline: Baseline; report: Report } | undefined {
  const baseline = nextBaseline(plan, old, comparison, reading);
  const learned =
    baseline.text !== old.text ||
    Object.keys(baseline.values).length > Object.keys(old.values).length ||
    JSON.stringify(baseline.locators) !== JSON.stringify(old.locators);
  if (!comparison.differs && !learned && plan.rules.every(({ source }) => old.marks[source])) return undefined;
  const shown =
    comparison.changed.length > 0 || comparison.differs ? comparison.changed : Object.keys(comparison.values);
  const report: Report = {
    changed: comparison.changed.length > 0 || comparison.text !== undefined,
    note: noteOn(plan, old, comparison, baseline),
    changes: shown.map((name) => ({
      label: labelOf(name),
      old: short(old.values[name]),
      new: short(comparison.values[name]),
    })),
    difference: differenceIn(old, comparison),
    outcomes: [],
    alerts: [],
    downloaded: false,
  };
  if (plan.rules.length > 0) applyRules(plan, old, comparison, baseline, report);
  else applyThresholds(plan, old, comparison, report);
  reportHealth(old, baseline, report);
  for (const alert of report.alerts) alert.message = clip(alert.message, MESSAGE_LENGTH);
  return { baseline, report };
}
