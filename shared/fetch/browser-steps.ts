import * as z from "zod";
import { clip } from "../text/clip.ts";
import { parseDuration, SECOND } from "../text/duration.ts";
import { withoutLogin } from "./login.ts";

export const ACTIONS = ["fill", "click", "wait", "goto", "select", "check", "uncheck", "press"] as const;
export type Action = (typeof ACTIONS)[number];

const MAX_STEPS = 30;
const MAX_WAIT_MS = 30 * SECOND;

const OTHER_NAMES: Record<string, Action> = {
  type: "fill",
  enter: "fill",
  waitfor: "wait",
  sleep: "wait",
  go: "goto",
  open: "goto",
  visit: "goto",
  navigate: "goto",
  choose: "select",
};
const TARGET_KEYS = ["target", "css", "selector", "xpath", "field", "label", "element", "for"];
const VALUE_KEYS = ["value", "with", "option", "key", "url", "seconds", "time"];
const FORM = `must be one of ${ACTIONS.join(", ")}, as in { click: "#next" } or { fill: "#user", value: ann }`;

type Fields = Record<string, unknown>;

const isMap = (value: unknown): value is Fields => typeof value === "object" && value !== null && !Array.isArray(value);
const squashed = (word: unknown): string =>
  String(word)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
const actionNamed = (word: unknown): Action | undefined =>
  ACTIONS.find((action) => action === squashed(word)) ?? OTHER_NAMES[squashed(word)];
const takesValue = (action: Action): boolean => action === "fill" || action === "select";
const isTime = (given: unknown): boolean => /^\d+(\.\d+)?\s*[a-z]*$/i.test(String(given)) && waitMs(`${given}`) >= 0;

/** The length of a wait, where a bare number is seconds. NaN if it is no length of time. */
export function waitMs(time: string): number {
  return /^[\d.]+$/.test(time) ? Number(time) * SECOND : (parseDuration(time) ?? Number.NaN);
}

/** Gives a step's settings their usual names. `text` is what a field gets, and otherwise the words to look for. */
function stepOf(action: Action, settings: Fields): Fields {
  const step: Fields = { action };
  for (const [key, given] of Object.entries(settings)) {
    const name = squashed(key);
    if (given === null || given === undefined) continue;
    if (name === "text" && !takesValue(action)) step.target = `text=${given}`;
    else if (name === "text" || VALUE_KEYS.includes(name)) step.value = given;
    else step[TARGET_KEYS.includes(name) ? "target" : name] = given;
  }
  if (action !== "wait" || !isTime(step.target)) return step;
  return { ...step, target: undefined, value: step.target };
}

/** The steps that one entry stands for: several, if it lists a form's fields. */
function stepsIn(entry: unknown): unknown[] {
  if (typeof entry === "string") {
    const [, word = "", rest] = /^\s*(go to|wait for|\w+)\s*(.*)$/is.exec(entry) ?? [];
    return actionNamed(word) ? stepsIn({ [word]: rest || undefined }) : [entry];
  }
  if (!isMap(entry)) return [entry];
  const keys = Object.keys(entry);
  const naming = keys.find((key) => /^(action|type|do)$/i.test(key) && actionNamed(entry[key]));
  const key = naming ?? keys.find(actionNamed);
  if (!key) return [entry];
  const { [key]: given, ...beside } = entry;
  const action = actionNamed(naming ? given : key)!;
  if (naming) return [stepOf(action, beside)];
  if (Array.isArray(given)) return [stepOf(action, { target: given[0], value: given[1], ...beside })];
  if (!isMap(given))
    return [stepOf(action, { [action === "goto" || action === "press" ? "value" : "target"]: given, ...beside })];
  const isSettings = Object.keys(given).some((name) => ["text", ...VALUE_KEYS].includes(squashed(name)));
  if (isSettings || !takesValue(action)) return [stepOf(action, { ...given, ...beside })];
  return Object.entries(given).map(([target, value]) => stepOf(action, { target, value, ...beside }));
}

/** No message repeats what was given, which may be a password. */
const stepSchema = z
  .strictObject(
    {
      action: z.enum(ACTIONS, FORM),
      target: z.string("must be a selector, or the words on the element").trim().min(1).max(1000).optional(),
      value: z
        .union([z.string().max(2000), z.number().transform(String)], "must be text of up to 2,000 characters")
        .optional(),
      optional: z.boolean("must be true or false").optional(),
    },
    FORM,
  )
  .superRefine(({ action, target, value }, context) => {
    const isPause = action === "wait" && value !== undefined;
    if (isPause && (target || Number.isNaN(waitMs(value))))
      context.addIssue("wait takes either an element or a time such as 2s");
    else if (!target && !isPause && action !== "goto" && action !== "press")
      context.addIssue(`${action} needs an element. Put a selector that begins with # in quotation marks.`);
    else if (value === undefined && (takesValue(action) || action === "press"))
      context.addIssue(action === "press" ? "press needs a key, such as Enter" : `${action} needs a value`);
    else if (value !== undefined && /^(click|check|uncheck)$/.test(action))
      context.addIssue(`${action} takes no value`);
    else if (action === "goto" && (target || !isAddress(value ?? "")))
      context.addIssue("goto takes a path, or an http or https address with no password in it");
  });

function isAddress(text: string): boolean {
  const url = URL.parse(text, "https://site.invalid");
  return url !== null && /^https?:$/.test(url.protocol) && withoutLogin(url.href) === url.href;
}

/**
 * One thing to do in a page. `target` is a CSS selector, an XPath, or the words on an element or its label. `value` is
 * the text to fill in, the option, the key, the time to wait, or the address to go to (by default the page's own).
 * An `optional` step is passed over where its target is absent.
 */
export type BrowserStep = z.output<typeof stepSchema>;

const totalWaitMs = (steps: BrowserStep[]): number =>
  steps.reduce((sum, { action, value }) => sum + (action === "wait" && value ? waitMs(value) || 0 : 0), 0);

/** Steps as people write them: `click: Sign in`, `fill: { "#user": ann }`, `wait: 2s`. No steps is undefined. */
export const browserStepsSchema = z
  .preprocess(
    (given) => {
      const steps = [given].flat().flatMap((entry) => (entry == null || entry === "" ? [] : stepsIn(entry)));
      return steps.length > 0 ? steps : undefined;
    },
    z
      .array(stepSchema)
      .max(MAX_STEPS, `takes at most ${MAX_STEPS} steps`)
      .refine((steps) => totalWaitMs(steps) <= MAX_WAIT_MS, `may wait for ${MAX_WAIT_MS / SECOND} s in all`)
      .optional(),
  )
  .optional()
  .describe("What to do in a browser before the page is read. What is filled in is kept as a secret.") as z.ZodOptional<
  z.ZodType<BrowserStep[], BrowserStep[]>
>;

/** Whether a step's target says that it takes a password, which is all that can be known without the page. */
export const namesPassword = ({ target = "" }: BrowserStep): boolean =>
  /pass(?!enger|port)|pwd|secret|token/i.test(target);

/** Says which step failed, and never what it fills in. */
export function stepFailure(steps: BrowserStep[], at: number, cause: string): string {
  const { action, target, value } = steps[at]!;
  const named = [action, target ?? value].filter(Boolean).join(" ");
  return `step ${at + 1} (${clip(named, 100)}) failed: ${cause}`;
}
