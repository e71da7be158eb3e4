import { hashText } from "../../text/hash.ts";
import { Refusal } from "../../text/refusal.ts";
import type { WatchDefinition } from "../definition.ts";
import { TEXT } from "../read/extract.ts";
import { compilePath } from "../read/json.ts";
import { compilePattern } from "../read/pattern.ts";
import { checkSelector } from "../read/select.ts";
import { parseRule } from "../rules/parse.ts";
import { OF_THE_TEXT, type Rule } from "../rules/syntax.ts";
import { Mistake } from "../rules/tokens.ts";

/** A definition made ready to run. */
export interface Plan {
  definition: WatchDefinition;
  /** Of its groups and values. */
  names: string[];
  rules: Rule[];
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

/** For a definition in which `faultsOf` finds nothing. */
export async function planOf(definition: WatchDefinition): Promise<Plan> {
  const { url, css, ignore, pattern, values, decimal, browser } = definition;
  const names = await namesOf(definition);
  const rules = [...new Set(definition.rules)].map((rule) => parseRule(rule, names));
  const asksForText = rules.some(({ uses }) => uses.has("reordered") || OF_THE_TEXT.some((kind) => uses.has(kind)));
  const isSearched = pattern !== undefined || Object.values(values).some((value) => value.pattern);
  const watchesText = names.length === 0 || asksForText || (css !== undefined && !isSearched);
  const sourceOf = (name: string): unknown => {
    if (name === TEXT) return [css, browser];
    const { threshold: _, ...source } = values[name] ?? { pattern };
    return [source, decimal, source.pattern && css];
  };
  const digests = [...names, ...(watchesText ? [TEXT] : [])].map((name) => [
    name,
    hashText(JSON.stringify([url, ignore, sourceOf(name)]) + (definition.encoding ?? "")),
  ]);
  return { definition, names, rules, watchesText, sources: Object.fromEntries(digests) };
}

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
  for (const [at, selector] of definition.ignore.entries()) await attempt(["ignore", at], selector, checkSelector);
  for (const [name, { css, table, json, pattern }] of Object.entries(definition.values)) {
    await attempt(["values", name, "css"], css, checkSelector);
    await attempt(["values", name, "table"], table, checkSelector);
    await attempt(["values", name, "json"], json, compilePath);
    await attempt(["values", name, "pattern"], pattern, compilePattern);
  }
  for (const [at, rule] of definition.rules.entries()) await attempt(["rules", at], rule, () => parseRule(rule, names));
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
