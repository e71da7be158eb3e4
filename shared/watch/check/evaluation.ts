import { clip } from "../../text/clip.ts";
import type { Verdicts } from "../about/verdicts.ts";
import type { Baseline } from "../compare/baseline.ts";
import type { Comparison, Reading } from "../compare/comparison.ts";
import type { Report } from "../history/report.ts";
import { areComparable, decimal, percentChange } from "../read/value.ts";
import type { Facts } from "../rules/evaluate.ts";
import { factsOf } from "./facts.ts";
import { type News, newsOf } from "./news.ts";
import { nextBaseline } from "./next-baseline.ts";
import type { Plan } from "./plan.ts";
import { type Offered, select } from "./selection.ts";
import { describeChanges, differenceIn, labelOf, listing, noteOn, reportHealth, short } from "./wording.ts";

const MESSAGE_LENGTH = 1000;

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
