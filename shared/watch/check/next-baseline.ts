import { type Baseline, isLost } from "../compare/baseline.ts";
import type { Comparison, Reading } from "../compare/comparison.ts";
import { hasNews } from "../items/change.ts";
import { lineKey, memoryOf, remembered } from "../items/memory.ts";
import { TEXT } from "../read/extract.ts";
import type { Plan } from "./plan.ts";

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

export function nextBaseline(plan: Plan, old: Baseline, comparison: Comparison, reading: Reading): Baseline {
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
