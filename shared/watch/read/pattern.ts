import { LRUCache } from "lru-cache";
import type { RE2JS } from "re2js";
import { Refusal, reasonOf } from "../../text/refusal.ts";

export interface Pattern {
  /** The number of each group, by the name of its value: the number itself, or the group's own name. */
  groups: Map<string, number>;
  /** The groups of the first match, from 0, or undefined if there is none. */
  match(text: string): string[] | undefined;
  test(text: string): boolean;
  /** Every match, or its groups if the pattern has any. */
  extract(text: string): string[];
  /** `$1` in the replacement stands for a group. */
  replace(text: string, replacement: string): string;
}

const MAX_GROUPS = 20;
/** Matching takes time in proportion to this and to the text. */
const MAX_PROGRAM_SIZE = 5000;

const compiled = new LRUCache<string, Pattern>({ max: 200 });

/** A user's regular expression, run in linear time. Throws a `Refusal` for one that is not valid. */
export async function compilePattern(source: string): Promise<Pattern> {
  const known = compiled.get(source);
  if (known) return known;
  const { RE2JS } = await import("re2js");
  let expression: RE2JS;
  try {
    expression = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE);
  } catch (error) {
    const unsupported = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? " (look-arounds and back-references are not supported)"
      : "";
    throw new Refusal(reasonOf(error).replace("error parsing regexp: ", "") + unsupported);
  }
  const count = expression.groupCount();
  if (count > MAX_GROUPS) throw new Refusal(`takes at most ${MAX_GROUPS} groups`);
  if (expression.programSize() > MAX_PROGRAM_SIZE) throw new Refusal("repeats too much; use smaller counts");
  const numbers = count === 0 ? [0] : Array.from({ length: count }, (_, at) => at + 1);
  const named = Object.entries(expression.namedGroups()).filter(([name]) => !(name in {}));
  const pattern: Pattern = {
    groups: new Map([...numbers.map((group) => [String(group), group] as const), ...named]),
    match(text) {
      const matcher = expression.matcher(text);
      if (!matcher.find()) return undefined;
      return Array.from({ length: count + 1 }, (_, group) => matcher.group(group)?.trim() ?? "");
    },
    test: (text) => expression.test(text),
    extract(text) {
      const found: string[] = [];
      for (const matcher = expression.matcher(text); matcher.find(); )
        found.push(numbers.flatMap((group) => matcher.group(group)?.trim() || []).join(" "));
      return found;
    },
    replace: (text, replacement) => expression.matcher(text).replaceAll(replacement),
  };
  compiled.set(source, pattern);
  return pattern;
}
