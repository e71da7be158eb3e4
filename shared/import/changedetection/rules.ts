import { AS_FEED, isFeedAddress, quoted, rulesFor } from "../draft.ts";
import { type Fields, fieldsOf, textOf } from "../loose.ts";
import { literal, testPattern } from "../python-pattern.ts";
import { contentTypeOf, merged, patternIn, type Source } from "./source.ts";

const TEXT_TESTS = new Map<string, (value: string) => string>(
  Object.entries({
    in: literal,
    "==": (value: string) => `\\A${literal(value.trim())}\\z`,
    starts_with: (value: string) => `(?i)\\A${literal(value.trim())}`,
    ends_with: (value: string) => `(?i)${literal(value.trim())}\\z`,
    contains_regex: (value: string) => testPattern(value, "i", false),
    length_min: (value: string) => `(?s)\\A.{${value}}`,
    length_max: (value: string) => `(?s)\\A.{0,${value}}\\z`,
  }),
);

/** A pattern that counts more is too large to be taken. */
const MOST_WORDS = 300;

const matches = (text: string, pattern: string): string => `matches(${text}, ${quoted(pattern)})`;

/** A count of words, which are what stands between spaces, as a test by patterns. */
function wordCountTest(text: string, operator: string, count: number): string {
  const atLeast = (words: number): string => matches(text, `(?:\\S+(?:\\s+|\\z)){${words}}`);
  const [reached, passed] = [atLeast(count), atLeast(count + 1)];
  const tests: Record<string, string> = { ">=": reached, ">": passed, "<": `not ${reached}`, "<=": `not ${passed}` };
  return tests[operator] ?? `${operator === "!=" ? "not " : ""}(${reached} and not ${passed})`;
}

function conditionOf(row: Fields, text: string): string | undefined {
  const [field, operator, value] = [textOf(row.field), textOf(row.operator), textOf(row.value)];
  const isComparison = /^([<>]=?|[=!]=)$/.test(operator) && /^\s*-?\d*\.?\d+\s*$/.test(value);
  if (field === "extracted_number" && isComparison) return `number(${text}) ${operator} ${value.trim()}`;
  if (field === "word_count" && isComparison && /^\d+$/.test(value) && Number(value) <= MOST_WORDS)
    return wordCountTest(text, operator, Number(value));
  const pattern = field === "page_filtered_text" && TEXT_TESTS.get(operator.replace(/^!=$/, "==").replace(/^!/, ""));
  return pattern ? `${operator.startsWith("!") ? "not " : ""}${matches(text, pattern(value))}` : undefined;
}

function conditionsOf({ watch, notes }: Source, text: string): string[] {
  const rows = [watch.conditions].flat().map(fieldsOf);
  const filled = rows.filter(({ field, operator, value }) =>
    [field, operator, value].every((part) => !/^(None)?$/.test(textOf(part))),
  );
  const tests = filled.flatMap((row) => {
    const test = conditionOf(row, text);
    if (!test) notes.push(`Its condition "${row.field} ${row.operator} ${row.value}" is taken to hold always.`);
    return test ?? [];
  });
  if ((watch.conditions_match_logic ?? "ALL") === "ALL" || filled.length < 2) return tests;
  return tests.length === filled.length ? [`(${tests.join(" or ")})`] : [];
}

/** Which changes count, and the lines that its triggers then look at. */
function changeOf({ watch, notes }: Source, isFeed: boolean): { change?: string; text: string } {
  const [added, removed, replaced] = ["added", "removed", "replaced"].map(
    (kind) => watch[`filter_text_${kind}`] !== false,
  );
  if (added && !removed && !replaced && !watch.check_unique_lines)
    return { change: isFeed ? "added()" : "added() != edited()", text: "added()" };
  if (!replaced && (added || removed)) notes.push("A line that is edited also alerts, as one removed and one added.");
  const lines = added === removed ? undefined : added ? "added()" : "removed()";
  const change = lines ?? (replaced && !added ? "added() and removed()" : undefined);
  return { change: watch.check_unique_lines && lines !== "removed()" ? "unseen()" : change, text: lines ?? "text()" };
}

/** changedetection.io compares with the last page that passed them, and Vortal with the last page. */
const ON_RETURN = "It also alerts when its triggers hold again on a page that is exactly as at the last alert.";

/** Its triggers, blocking texts and conditions. */
export function rulesOf(source: Source): string[] {
  const { watch, notes } = source;
  const isFeed = /rss|atom/.test(contentTypeOf(source)) || isFeedAddress(textOf(watch.url));
  const { change, text } = changeOf(source, isFeed);
  const anyOf = (list: string): string =>
    merged(source, list)
      .map((entry) => patternIn(source, entry))
      .join("|");
  const [wanted, unwanted] = [anyOf("trigger_text"), anyOf("text_should_not_be_present")];
  const conditions = [
    ...(wanted ? [matches(text, wanted)] : []),
    ...(unwanted ? [`not ${matches(text, unwanted)}`] : []),
    ...conditionsOf(source, text),
  ];
  if (watch.llm_intent) notes.push('Its AI filter is not used. A rule such as about("a subject") can take its place.');
  if (conditions.length > 0) notes.push(ON_RETURN);
  if (isFeed && !change && conditions.length === 0 && merged(source, "include_filters").length === 0)
    notes.push(AS_FEED);
  return rulesFor(change, conditions, !isFeed && !watch.sort_text_alphabetically);
}
