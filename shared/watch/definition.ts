import * as z from "zod";
import { notifySchema } from "../alert/recipient.ts";
import { browserStepsSchema } from "../fetch/browser-steps.ts";
import { loginSettings } from "../fetch/login-settings.ts";
import { proxySchema } from "../fetch/proxy.ts";
import { renderSchema } from "../fetch/render-setting.ts";
import { checkSchedule, scheduleSettings } from "../monitor/schedule.ts";
import { isEncoding } from "../text/decode.ts";
import { choiceSchema, flagSchema, listSchema, nameSchema, settingsSchema, urlSchema } from "../text/schema.ts";
import { isFields } from "./read/json.ts";

const MAX_VALUES = 100;
const MAX_RULES = 50;
const MAX_TAGS = 20;

const expression = z.string().trim().min(1).max(1000);
const pattern = z.string().min(1).max(1000);
const label = z.string().trim().min(1).max(300);

const position = z.number().int().min(1, "a position counts from 1");

/** A label, the spellings that it may have, or a position from 1. A bare number is checked against the page. */
const placeSchema = z.union(
  [
    position,
    label,
    z.array(label).min(1).max(10),
    z.strictObject({ position: z.union([position, z.string().transform(Number).pipe(position)]) }),
  ],
  "must be a label, or a position from 1. Put a label that is a number in quotation marks.",
);
export type Place = z.output<typeof placeSchema>;

const thresholdSchema = z
  .union([z.string(), z.number()])
  .transform((given) => `${String(given).replace(/[\s%]/g, "").replace(",", ".")}%`)
  .refine((text) => /^\d*\.?\d+%$/.test(text), "must be a percentage such as 5%");

const valueSchema = settingsSchema({
  css: expression.optional(),
  attribute: label.optional(),
  xpath: expression.optional(),
  row: placeSchema.optional(),
  column: placeSchema.optional(),
  /** A position from 1, or a CSS selector. */
  table: z.union([position, expression]).optional(),
  /** Of a spreadsheet: its name, or its position from 1. */
  sheet: z.union([position, label]).optional(),
  json: expression.optional(),
  pattern: pattern.optional(),
  /** How far a number must move to alert, where there are no rules. */
  threshold: thresholdSchema.optional(),
}).superRefine(({ css, attribute, xpath, row, column, table, sheet, json, pattern }, context) => {
  const sources = [css, xpath, row, json].filter((source) => source !== undefined).length;
  if (row === undefined && (column ?? table ?? sheet) !== undefined) context.addIssue("a cell needs a row");
  else if (sources > 1) context.addIssue("takes only one of css, xpath, row and json");
  else if (sources === 0 && !pattern) context.addIssue("needs css, xpath, row and column, json or pattern");
  else if (attribute && !css) context.addIssue("an attribute needs css");
});
export type ValueDefinition = z.output<typeof valueSchema>;

const valuesSchema = z
  .record(z.string(), valueSchema, "expected names, each with settings such as css")
  .superRefine((values, context) => {
    const names = Object.keys(values);
    const unfit = names.find((name) => !/\p{L}/u.test(name) || name.length > 64 || name in {});
    if (unfit !== undefined)
      context.addIssue(`"${unfit}" cannot name a value. Use up to 64 characters, with a letter.`);
    if (names.length > MAX_VALUES) context.addIssue(`takes at most ${MAX_VALUES} values`);
  });

/** What one item is. Its parts are found within it in the same language, or else guessed. */
const itemsSchema = settingsSchema({
  css: expression.optional(),
  xpath: expression.optional(),
  json: expression.optional(),
  id: expression.optional(),
  title: expression.optional(),
  link: expression.optional(),
}).refine(
  ({ css, xpath, json }) => [css, xpath, json].filter(Boolean).length === 1,
  "needs one of css, xpath and json",
);
export type ItemsDefinition = z.output<typeof itemsSchema>;

/** One edit of the watched text. */
const filterSchema = z.union(
  [
    z.strictObject({ keep: pattern }),
    z.strictObject({ ignore: pattern }),
    z.strictObject({ extract: pattern }),
    z.strictObject({ replace: pattern, with: z.string().max(1000).default("") }),
    z.enum(["sort", "unique"]),
  ],
  "must be sort, unique, or one of keep, ignore, extract and replace with a pattern",
);
export type Filter = z.output<typeof filterSchema>;

/** A list that is left out of the definition while it is empty. */
const optionalList = <Item extends z.ZodType>(item: Item, most: number, separator = /\n/) =>
  listSchema(item, most, separator)
    .unwrap()
    .transform((list) => (list.length > 0 ? list : undefined))
    .optional();

/** YAML takes `R1: If ...`, or any rule with a colon in it, for a map. */
const rejoined = (rules: unknown): unknown =>
  typeof rules === "string"
    ? rules
    : [rules]
        .flat()
        .flatMap((rule) => (isFields(rule) ? Object.entries(rule).map((parts) => parts.join(": ")) : [rule]));
const ruleList = listSchema(expression, MAX_RULES, /\n/);
const rulesSchema = z.preprocess(rejoined, ruleList).prefault([]) as unknown as typeof ruleList;

export const tagSchema = z.string().trim().toLowerCase().normalize("NFC").min(1).max(64);
export const tagsSchema = optionalList(tagSchema, MAX_TAGS, /[,;\n]/);

export const watchSchema = settingsSchema({
  name: nameSchema,
  url: urlSchema,
  ...scheduleSettings,
  tags: tagsSchema,
  /** POST where there is a body, and else GET. */
  method: choiceSchema("get", "post").optional(),
  body: z.string().min(1).optional(),
  /** The parts of the page that are its text: all that any of these three finds. */
  css: expression.optional(),
  xpath: expression.optional(),
  json: optionalList(expression, 20),
  /** CSS selectors, or XPaths, which begin with a slash. */
  ignore: listSchema(expression, 50, /\n/),
  /** Which text of the page is read. By default, all that is visible. */
  text: choiceSchema("visible", "main", "source").optional(),
  /** Each link's target follows its text. */
  links: flagSchema.optional(),
  /** Applied to the text in turn. */
  filters: optionalList(filterSchema, 50),
  /** Patterns of lines that are left out after the filters. */
  ignoreLines: optionalList(pattern, 100),
  /** A feed needs none. `false` reads it as text. */
  items: z.union([z.literal(false), itemsSchema]).optional(),
  pattern: pattern.optional(),
  /** The threshold of every number that has none of its own. */
  threshold: thresholdSchema.optional(),
  values: valuesSchema.default({}),
  /** Settles "1.234". By default the page's language does. */
  decimal: z.enum([".", ","]).optional(),
  /** Overrides what the page says of its bytes, or fails to say. */
  encoding: z.string().trim().refine(isEncoding, "must be an encoding such as windows-1251").optional(),
  rules: rulesSchema,
  /** Keeps the page of every change for good, as a rule's `download()` would. */
  download: flagSchema.optional(),
  notify: notifySchema,
  ...loginSettings,
  proxy: proxySchema,
  render: renderSchema.optional(),
  steps: browserStepsSchema,
  /** Short for `render: always`. */
  browser: flagSchema.default(false),
  ignoreRobots: flagSchema.default(false),
})
  .superRefine(checkSchedule)
  .refine(({ steps, render }) => !steps || render !== "never", {
    path: ["steps"],
    error: "need the page's scripts to run",
  })
  .refine(({ body, method }) => !body || method !== "get", { path: ["body"], error: "is sent only by POST" });

export type WatchDefinition = z.output<typeof watchSchema>;

/** As stored. Its `headers`, `body` and `steps` hold placeholders, and its `url` no password. */
export interface Watch extends WatchDefinition {
  /** Names the watch's history, so that a watch made anew under an old name starts empty. */
  id: string;
  createdAt: number;
  /** Counts the saves. */
  revision: number;
  /** The last save that changed its method, body or steps. What was read before that is another page. */
  askedSince?: number;
  paused?: "by-user" | "needs-login";
}

/** Differs after each save, and not after a pause. */
export const editOf = ({ id, revision }: Watch): string => `${id}/${revision}`;

export function definitionOf(watch: Watch): WatchDefinition {
  const { id, createdAt, revision, askedSince, paused, ...definition } = watch;
  return definition;
}

export const readsJson = ({ json, values, items }: Pick<WatchDefinition, "json" | "values" | "items">): boolean =>
  Boolean(json || (items !== false && items?.json)) || Object.values(values).some((it) => it.json);
