import { clip } from "../../alert/alert.ts";
import { isLost, type Memory, type Survey } from "../compare/comparison.ts";
import { type DifferencePart, differenceOf, excerptOf } from "../compare/difference.ts";
import { compareTexts } from "../compare/text-change.ts";
import { type Reading, TEXT } from "../read/reading.ts";
import { areComparable, decimal, percentChange, type Value } from "../read/value.ts";
import { evaluateRule, type Facts } from "../rules/evaluate.ts";
import type { Plan } from "./plan.ts";

export interface Outcome {
  /** As written, or null for Algorithm 1, which applies where there are no rules. */
  rule: string | null;
  fired: boolean;
  why: string;
}

export interface Notice {
  rule: string | null;
  message: string;
  /** Present if it is about the watch rather than the page. */
  health?: "broken" | "recovered";
}

/** What one check came to. Long texts are clipped. */
export interface Report {
  changed: boolean;
  note?: string;
  changes: { label: string; old: string | null; new: string | null }[];
  difference: DifferencePart[];
  outcomes: Outcome[];
  alerts: Notice[];
  downloaded: boolean;
}

const VALUE_LENGTH = 200;
const MESSAGE_LENGTH = 1000;

const labelOf = (name: string): string => (/^\d+$/.test(name) ? `group ${name}` : name);
const short = (value: Value | undefined): string | null => (value ? clip(value.text, VALUE_LENGTH) : null);
const count = (lines: number, what: string): string[] =>
  lines > 0 ? [`${lines} line${lines > 1 ? "s" : ""} ${what}`] : [];
const linesAt = (lines: string[], places: number[]): string => places.map((at) => lines[at]).join("\n");

function describeChanges(old: Memory, { values, text }: Survey, names: string[]): string {
  const moves = names.map(
    (name) => `${labelOf(name)} went from ${short(old.values[name]) || "blank"} to ${short(values[name]) || "blank"}`,
  );
  const lines = text ? [...count(text.added.length, "added"), ...count(text.removed.length, "removed")] : [];
  return [...moves, ...(text ? [`The text changed: ${lines.join(", ")}`] : [])].join("; ");
}

function differenceIn(old: Memory, { values, changed, text }: Survey): DifferencePart[] {
  const passages = changed
    .map((name) => [old.values[name]!, values[name]!] as const)
    .filter((pair) => pair.some((value) => value.text.length > VALUE_LENGTH / 2))
    .map(([before, after]) => compareTexts({ ...before, at: 0 }, { ...after, at: 0 }));
  return excerptOf((text ? [text] : passages).flatMap(differenceOf));
}

/** Steps 5 and 6: a string alerts on any change, and a number on a change above n%. */
function applyAlgorithm1({ definition }: Plan, old: Memory, seen: Survey, report: Report): void {
  const passed = seen.changed.filter((name) => {
    const [before, after] = [old.values[name]!, seen.values[name]!];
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
  if (passed.length > 0 || seen.text) report.alerts.push({ rule: null, message: describeChanges(old, seen, passed) });
}

function applyRules(plan: Plan, old: Memory, seen: Survey, next: Memory, report: Report): void {
  const { values, changed, text, reordered } = seen;
  const facts: Omit<Facts, "marks"> = {
    values,
    old: old.values,
    oldNumbers: old.numbers,
    changed,
    modified: report.changed,
    reordered,
    text: TEXT in seen.faults ? undefined : next.text?.text,
    added: text ? linesAt(text.after, text.added) : "",
    removed: text ? linesAt(text.before, text.removed) : "",
  };
  const firstSight = Object.keys(values).some((name) => !old.values[name]) || (next.text && !old.text);
  for (const rule of plan.rules) {
    const { source, uses } = rule;
    const marks = old.marks[source];
    if (marks && !report.changed && !firstSight && !(reordered && uses.has("reordered"))) continue;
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
      message: message || describeChanges(old, seen, changed) || present.join("; ") || why,
    });
  }
}

/** One alert when something breaks, and one when it mends. */
function reportHealth(old: Memory, next: Memory, report: Report): void {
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

function remember(plan: Plan, old: Memory, seen: Survey, reading: Reading): Memory {
  const numbers = Object.entries(seen.values).flatMap(([name, { number }]) =>
    number === null ? [] : [[name, number]],
  );
  const lost = Object.entries(seen.faults).map(([name, reason]) => [name, { reason }]);
  const stillNotNumbers = Object.entries(old.problems).filter(
    ([name, problem]) => !isLost(problem) && seen.values[name]?.number === null,
  );
  const takesText = plan.watchesText && !(TEXT in reading.faults) && (!old.text || seen.text || seen.reordered);
  return {
    sources: plan.sources,
    text: takesText ? { text: reading.text, at: reading.at } : old.text,
    values: { ...old.values, ...seen.values },
    numbers: { ...old.numbers, ...Object.fromEntries(numbers) },
    bearings: { ...old.bearings, ...reading.bearings },
    problems: Object.fromEntries([...stillNotNumbers, ...lost]),
    marks: { ...old.marks },
  };
}

function noteOn({ definition }: Plan, old: Memory, seen: Survey, next: Memory): string | undefined {
  if (seen.reordered) return "Lines only changed order.";
  const isLabel = (name: string): boolean =>
    !/^(first|last|\d+)$/i.test(String(definition.values[name]?.column ?? "first"));
  const renamed = Object.entries(next.bearings).find(
    ([name, { header }]) => isLabel(name) && header !== (old.bearings[name]?.header ?? header),
  );
  if (renamed) return `The column of ${renamed[0]} is now headed "${renamed[1].header}".`;
  return old.text || Object.keys(old.values).length > 0 ? undefined : "First reading.";
}

/** What follows from a survey: the next baseline and a report. Undefined if there is nothing to keep. */
export function judge(
  plan: Plan,
  old: Memory,
  seen: Survey,
  reading: Reading,
): { memory: Memory; report: Report } | undefined {
  const memory = remember(plan, old, seen, reading);
  const learned =
    memory.text !== old.text ||
    Object.keys(memory.values).length > Object.keys(old.values).length ||
    JSON.stringify(memory.bearings) !== JSON.stringify(old.bearings);
  if (!seen.differs && !learned && plan.rules.every(({ source }) => old.marks[source])) return undefined;
  const shown = seen.changed.length > 0 || seen.differs ? seen.changed : Object.keys(seen.values);
  const report: Report = {
    changed: seen.changed.length > 0 || seen.text !== undefined,
    note: noteOn(plan, old, seen, memory),
    changes: shown.map((name) => ({
      label: labelOf(name),
      old: short(old.values[name]),
      new: short(seen.values[name]),
    })),
    difference: differenceIn(old, seen),
    outcomes: [],
    alerts: [],
    downloaded: false,
  };
  if (plan.rules.length > 0) applyRules(plan, old, seen, memory, report);
  else applyAlgorithm1(plan, old, seen, report);
  reportHealth(old, memory, report);
  for (const alert of report.alerts) alert.message = clip(alert.message, MESSAGE_LENGTH);
  return { memory, report };
}
