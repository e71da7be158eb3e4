import { type Baseline, isLost } from "../compare/baseline.ts";
import { compare, type Reading } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import { renamedValues } from "../history/series.ts";
import { hasNews } from "../items/change.ts";
import { memoryOf } from "../items/memory.ts";
import { TEXT } from "../read/extract.ts";
import { sameValue } from "../read/value.ts";
import { type Plan, planOf } from "./plan.ts";
import { type Copy, readCopy } from "./read.ts";

const only = <T>(byName: Record<string, T> | undefined, test: (name: string) => boolean): Record<string, T> =>
  Object.fromEntries(Object.entries(byName ?? {}).filter(([name]) => test(name)));

function cellOf({ url, values }: WatchDefinition, name: string): string {
  const { table, sheet, row, column } = values[name] ?? {};
  return JSON.stringify([url, table ?? sheet, row, column]);
}

/** The baseline with each renamed value also under its new name. */
function withRenames(plan: Plan, stored: Baseline): Baseline {
  const renames = Object.entries(renamedValues(stored.sources, plan.sources) ?? {});
  const copied = <T>(byName: Record<string, T>): Record<string, T> => ({
    ...byName,
    ...Object.fromEntries(renames.flatMap(([old, name]) => (old in byName ? [[name, byName[old]!]] : []))),
  });
  const { definition, sources, values, numbers, locators, problems } = stored;
  return {
    ...stored,
    definition: definition && { ...definition, values: copied(definition.values) },
    sources: copied(sources),
    values: copied(values),
    numbers: copied(numbers),
    locators: copied(locators),
    problems: copied(problems),
  };
}

/** The baseline without whatever an edit has since told the watch to find in another way. */
export function carryOver(plan: Plan, kept: Baseline | undefined): Baseline {
  const { definition, sources, rules } = plan;
  const stored = kept && withRenames(plan, kept);
  const holds = (name: string): boolean => name in sources && stored?.sources[name] === sources[name];
  const isSameCell = (name: string): boolean =>
    stored?.definition ? cellOf(stored.definition, name) === cellOf(definition, name) : holds(name);
  const exists = (rule: string | undefined): boolean => !rule || rules.some(({ source }) => source === rule);
  const marks = Object.entries(only(stored?.marks, exists));
  return {
    definition,
    sources,
    ...(holds(TEXT) && { text: stored?.text, items: stored?.items, seenLines: stored?.seenLines }),
    values: only(stored?.values, holds),
    numbers: only(stored?.numbers, holds),
    locators: only(stored?.locators, isSameCell),
    problems: only(stored?.problems, (name) => holds(name) && exists(stored!.problems[name]!.rule)),
    marks: Object.fromEntries(marks.map(([rule, numbers]) => [rule, only(numbers, holds)])),
  };
}

/** The names under which the watch, as it was before an edit, would see a change in a page. */
async function changedBeforeEdit(stored: Baseline, page: Copy): Promise<string[]> {
  if (!stored.definition) return Object.keys(stored.sources);
  const { changed, text, list } = compare(
    stored,
    await readCopy(await planOf(stored.definition), page, stored.locators),
  );
  return text || (list && hasNews(list)) ? [...changed, TEXT] : changed;
}

/** Puts a value in the baseline as it is now read. A rule goes on counting its drift if that is the same number. */
function replaceValue(baseline: Baseline, stored: Baseline, name: string, { values, locators }: Reading): void {
  const value = values[name]!;
  const isSame = value.number === stored.values[name]?.number;
  baseline.values[name] = value;
  if (locators[name]) baseline.locators[name] = locators[name];
  if (value.number === null) return;
  delete baseline.problems[name];
  baseline.numbers[name] = value.number;
  for (const [rule, marks] of Object.entries(baseline.marks)) {
    const mark = stored.marks[rule]![name];
    if (mark !== undefined) marks[name] = isSame ? mark : value.number;
  }
}

/**
 * The baseline as today's settings and reader would have made it, from the page that it was read from. So neither an
 * edit nor an upgrade is taken for a change, and neither hides one.
 *
 * `isLatest` says that no check has seen another page since. If one has, a part that was not watched then may have
 * changed long ago, so only what the watch would have reported anyway is compared.
 */
export async function rebase(
  plan: Plan,
  kept: Baseline,
  earlier: Copy & { isLatest: boolean },
  page: Copy,
  current: Reading,
): Promise<Baseline> {
  const [stored, baseline] = [withRenames(plan, kept), carryOver(plan, kept)];
  const { url } = stored.definition ?? plan.definition;
  const isEdited = (name: string): boolean => stored.sources[name] !== plan.sources[name];
  const names = Object.keys(plan.sources).filter((name) => isEdited(name) || !stored.definition);
  if (names.length === 0 || url !== plan.definition.url) return baseline;
  const reread = await readCopy(plan, earlier, baseline.locators);
  const compared = earlier.isLatest ? names : await changedBeforeEdit(kept, page);
  for (const name of names) {
    const reading = compared.includes(name) ? reread : current;
    if (name in reading.faults) continue;
    if (isLost(baseline.problems[name])) delete baseline.problems[name];
    const [old, value, now] = [stored.values[name], reading.values[name], current.values[name]];
    if (!value && reading.items)
      Object.assign(baseline, { text: undefined, items: memoryOf(reading.items, stored.items) });
    else if (!value) baseline.text = reading.snapshot();
    // A value that the edit made new stays out unless it has changed, so that the rules run on it as on a first reading.
    else if (!isEdited(name) || (old && sameValue(old, value)) || (now && !sameValue(now, value)))
      replaceValue(baseline, stored, name, reading);
  }
  return baseline;
}
