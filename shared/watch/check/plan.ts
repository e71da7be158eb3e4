import { hashText } from "../../text/hash.ts";
import { Refusal } from "../../text/refusal.ts";
import type { WatchDefinition } from "../definition.ts";
import { TEXT } from "../read/extract.ts";
import { patternOf } from "../read/filters.ts";
import { compilePath } from "../read/json.ts";
import { compilePattern, type Pattern } from "../read/pattern.ts";
import { checkSelector, isXPath } from "../read/select.ts";
import { parseRule } from "../rules/parse.ts";
import { expressionsOf, labelOfSubject, OF_THE_TEXT, type Rule, type Subject } from "../rules/syntax.ts";
import { Mistake } from "../rules/tokens.ts";

/** A definition made ready to run. */
export interface Plan {
  definition: WatchDefinition;
  /** Of its groups and values. */
  names: string[];
  rules: Rule[];
  /** What the rules ask `about`. */
  subjects: Subject[];
  /** Those that the rules match, by their source. */
  patterns: Map<string, Pattern>;
  watchesText: boolean;
  /** A digest of how each value and the text are found. It tells which of them an edit has altered. */
  sources: Record<string, number>;
}

/** A mistake in a definition, with its place. */
export interface Fault {
  /** Such as `["rules", 0]`. */
  path: (string | number)[];
  message: string;
  /** Within a rule. */
  offset?: number;
}

export async function namesOf({ pattern, values }: WatchDefinition): Promise<string[]> {
  return [...(pattern ? (await compilePattern(pattern)).groups.keys() : []), ...Object.keys(values)];
}

async function patternsOf(rules: Rule[]): Promise<Plan["patterns"]> {
  const sources = rules.flatMap(expressionsOf).flatMap((node) => (node.kind === "matches" ? node.pattern : []));
  return new Map(await Promise.all(sources.map(async (source) => [source, await compilePattern(source)] as const)));
}

function subjectsOf(rules: Rule[]): Subject[] {
  const subjects = rules.flatMap(expressionsOf).flatMap((node) => (node.kind === "about" ? node.subject : []));
  return [...new Map(subjects.map((subject) => [labelOfSubject(subject), subject])).values()];
}

/** For a definition in which `faultsOf` finds nothing. */
export async function planOf(definition: WatchDefinition): Promise<Plan> {
  const { url, css, xpath, json, items, text, links, filters, ignoreLines, ignore, pattern, values, decimal, browser } =
    definition;
  const names = await namesOf(definition);
  const rules = [...new Set(definition.rules)].map((rule) => parseRule(rule, names));
  const asksForText = rules.some(
    ({ uses }) => uses.has("reordered") || uses.has("about") || OF_THE_TEXT.some((kind) => uses.has(kind)),
  );
  const isSearched = pattern !== undefined || Object.values(values).some((value) => value.pattern);
  const watchesText =
    names.length === 0 || asksForText || Boolean(items) || (Boolean(css ?? xpath ?? json) && !isSearched);
  // Empty without these settings, so that a digest from format 1 still holds.
  const reading = (settings: object): string => JSON.stringify(settings).slice(1, -1);
  const ofText = reading({ xpath, json, text, links, filters, ignoreLines });
  const extraOf = (name: string): string =>
    name === TEXT ? ofText + reading({ items }) : (values[name] ?? { pattern }).pattern ? ofText : "";
  const sourceOf = (name: string): unknown => {
    if (name === TEXT) return [css, browser];
    const { threshold: _, ...source } = values[name] ?? { pattern };
    return [source, decimal, source.pattern && css];
  };
  const digests = [...names, ...(watchesText ? [TEXT] : [])].map((name) => [
    name,
    hashText(JSON.stringify([url, ignore, sourceOf(name)]) + (definition.encoding ?? "") + extraOf(name)),
  ]);
  const [subjects, patterns] = [subjectsOf(rules), await patternsOf(rules)];
  return { definition, names, rules, subjects, patterns, watchesText, sources: Object.fromEntries(digests) };
}

const checkXPath = async (path: string): Promise<void> => (await import("../../page/xpath.ts")).checkXPath(path);

/** Every mistake in a definition's patterns, selectors, paths and rules. */
export async function faultsOf(definition: WatchDefinition): Promise<Fault[]> {
  const faults: Fault[] = [];
  const attempt = async (path: Fault["path"], text: unknown, check: (text: string) => unknown): Promise<void> => {
    try {
      if (typeof text === "string") await check(text);
    } catch (error) {
      if (error instanceof Mistake) faults.push({ path, message: error.message, offset: error.offset });
      else if (error instanceof Refusal) faults.push({ path, message: error.message });
      else throw error;
    }
  };
  await attempt(["pattern"], definition.pattern, compilePattern);
  // Without the pattern's groups, every rule that names one would seem wrong too.
  if (faults.length > 0) return faults;
  const names = await namesOf(definition);
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) faults.push({ path: ["values", twice], message: "is also the name of a group in the pattern" });
  await attempt(["css"], definition.css, checkSelector);
  await attempt(["xpath"], definition.xpath, checkXPath);
  const { json = [], ignore, filters = [], ignoreLines = [], items } = definition;
  for (const [at, path] of json.entries()) await attempt(["json", at], path, compilePath);
  for (const [at, it] of ignore.entries()) await attempt(["ignore", at], it, isXPath(it) ? checkXPath : checkSelector);
  for (const [at, filter] of filters.entries()) await attempt(["filters", at], patternOf(filter), compilePattern);
  for (const [at, pattern] of ignoreLines.entries()) await attempt(["ignoreLines", at], pattern, compilePattern);
  const checkPart = items && (items.css ? checkSelector : items.xpath ? checkXPath : compilePath);
  if (checkPart) for (const [part, path] of Object.entries(items)) await attempt(["items", part], path, checkPart);
  for (const [name, { css, xpath, table, json, pattern }] of Object.entries(definition.values)) {
    await attempt(["values", name, "css"], css, checkSelector);
    await attempt(["values", name, "xpath"], xpath, checkXPath);
    await attempt(["values", name, "table"], table, checkSelector);
    await attempt(["values", name, "json"], json, compilePath);
    await attempt(["values", name, "pattern"], pattern, compilePattern);
  }
  for (const [at, rule] of definition.rules.entries())
    await attempt(["rules", at], rule, () => patternsOf([parseRule(rule, names)]));
  return faults;
}

/** Refuses a definition that has a mistake, pointing at it. */
export async function requireSound(definition: WatchDefinition): Promise<void> {
  const faults = (await faultsOf(definition)).slice(0, 5);
  const described = faults.map(({ path, message, offset }) => {
    const place = path.map((step) => (typeof step === "number" ? `entry ${step + 1}` : step)).join(", ");
    if (offset === undefined) return `${definition.name}: ${place}: ${message}`;
    const rule = definition.rules[path[1] as number]!.replace(/\s/g, " ");
    return `${definition.name}: ${place}, column ${offset + 1}: ${message}\n  ${rule}\n  ${" ".repeat(offset)}^`;
  });
  if (faults.length === 0) return;
  throw faults.reduce((refusal, { path, message }) => refusal.at(path, message), new Refusal(described.join("\n")));
}
