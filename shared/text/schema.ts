import * as z from "zod";
import { urlsIn } from "./addresses.ts";
import { parseDuration } from "./duration.ts";
import { plainIssue } from "./plain-issues.ts";
import { maskLogin, Refusal } from "./refusal.ts";
import { MAX_URL_LENGTH } from "./url.ts";

z.config({ customError: plainIssue });

/** The name of a topic, watch or other thing that a user makes. It appears in URLs and table keys. */
export const nameSchema = z.union([z.string(), z.number().transform(String)], "is required").pipe(
  z
    .string()
    .trim()
    .toLowerCase()
    .normalize("NFC")
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}._ -]{0,63}$/u, "takes up to 64 letters, digits, spaces, dots and dashes"),
);

/** A web address. People leave the scheme out, so "example.org/news" is taken as https. */
export const urlSchema = z
  .string()
  .trim()
  .max(MAX_URL_LENGTH)
  .transform((text) => (/^[\w-]+(\.[\w-]+)+(:\d+)?(\/|\?|$)/.test(text) ? `https://${text}` : text))
  .refine((text) => /^https?:\/\/\S/i.test(text) && URL.canParse(text), {
    error: (issue) => `"${maskLogin(String(issue.input))}" is not an http or https address`,
  });

export const durationSchema = z
  .string()
  .trim()
  .refine((text) => parseDuration(text) !== undefined, "must be a length of time such as 15m, 6h or 1d");

/** A yes or no as a file or a query string spells it. */
export const flagSchema = z.union([z.boolean(), z.stringbool()], "must be true or false");

/** One of a few words, in any letter case. */
export function choiceSchema<const Choice extends string>(
  ...choices: [Choice, ...Choice[]]
): z.ZodType<Choice, Choice> {
  const lowered = (value: unknown): unknown => (typeof value === "string" ? value.trim().toLowerCase() : value);
  return z.preprocess(lowered, z.enum(choices)) as unknown as z.ZodType<Choice, Choice>;
}

/**
 * A list as people write one: an array with blank entries, or one text with the entries separated by `separator`.
 * A function in its place also splits an array's entries, and is told so.
 */
export function listSchema<Item extends z.ZodType>(
  item: Item,
  most: number,
  separator: RegExp | ((text: string, isEntry: boolean) => string[]) = /[,;\n\t]/,
): z.ZodPrefault<z.ZodType<z.output<Item>[], z.input<Item>[] | string>> {
  const split = (value: unknown, isEntry: boolean): unknown[] => {
    if (typeof value !== "string")
      return Array.isArray(value) && !isEntry ? value.flatMap((each) => split(each, true)) : [value];
    if (typeof separator === "function") return separator(value, isEntry);
    return isEntry ? [value] : value.split(separator);
  };
  const entries = (value: unknown): unknown[] =>
    split(value, false)
      .map((entry) => (typeof entry === "number" ? String(entry) : entry))
      .filter((entry) => entry != null && (typeof entry !== "string" || entry.trim() !== ""));
  return z.preprocess(entries, z.array(item).max(most, `takes at most ${most} entries`)).prefault([]) as never;
}

/** For `listSchema`. An array's entry is one address, with any spaces and any query, unless a second plainly begins. */
export const splitUrls = (text: string, isEntry: boolean): string[] =>
  isEntry && !/^[^?#]*[\s,;]https?:\/\//i.test(text) ? [text] : urlsIn(text);

const squashed = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, "");

/** Settings as people type them: `maxPages`, `max_pages` or `Max Pages`. Blank means unset; a typo is refused. */
export function settingsSchema<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>, z.input<z.ZodObject<Shape>>> {
  const known = new Map(Object.keys(shape).map((key) => [squashed(key), key]));
  const respelled = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const given = Object.entries(value).filter(([, setting]) => setting !== null);
    return Object.fromEntries(given.map(([key, setting]) => [known.get(squashed(key)) ?? key, setting]));
  };
  const settings = z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `unknown setting "${issue.keys[0]}"; the settings are ${Object.keys(shape).join(", ")}`
        : `expected settings such as "${Object.keys(shape)[0]}: ..."`,
  });
  return z.preprocess(respelled, settings) as never;
}

/** The value as the schema reads it, or a refusal that names each place at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, 5);
  const lines = issues.map(({ path, message }) => {
    const place = path.map((step) => (typeof step === "number" ? `entry ${step + 1}` : String(step))).join(", ");
    return place ? `${place}: ${message}` : message;
  });
  throw issues.reduce((refusal, { path, message }) => refusal.at(path, message), new Refusal(lines.join("\n")));
}
