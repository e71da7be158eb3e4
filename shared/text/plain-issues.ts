import type * as z from "zod";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};
const UNREAD = "is not in a form that can be read";
const UNITS: Record<string, string> = { string: "characters", array: "entries" };

/** What to say of a value whose schema has no words of its own. Each follows the name of a field. */
export function plainIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? "settings, each with its name"}`;
    case "too_small": {
      const unit = UNITS[issue.origin];
      if (unit) return issue.minimum === 1 ? "must not be empty" : `takes at least ${issue.minimum} ${unit}`;
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    }
    case "too_big": {
      const unit = UNITS[issue.origin];
      if (unit) return `takes at most ${issue.maximum} ${unit}`;
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`;
    }
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `unknown setting "${issue.keys[0]}"`;
    case "invalid_key":
      return issue.issues[0]!.message;
    case "invalid_union":
      // The choice that got furthest is the one that was meant.
      return (
        issue.errors.flat().find(({ code }) => code !== "invalid_type" && code !== "invalid_value")?.message ?? UNREAD
      );
    default:
      return UNREAD;
  }
}
