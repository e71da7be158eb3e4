import type { BodyOf, ReplyOf } from "../../shared/api/types.ts";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { withoutBlanks } from "../ui/draft.ts";
import { headerLines, headersIn } from "../ui/headers.ts";
import type { Watch } from "./api.ts";

type Definition = Watch["definition"];
type Body = Exclude<BodyOf<"POST /api/watches">, unknown[]>;
/** The lists and maps that the form holds as text. */
type Typed = "ignore" | "ignoreLines" | "json" | "notify" | "headers" | "tags";

export type ValueSource = Definition["values"][string];
export type Step = NonNullable<Definition["steps"]>[number];
export type Fault = ReplyOf<"POST /api/watch-drafts/validate">["faults"][number];

export interface NamedValue {
  name: string;
  source: ValueSource;
}

/** A definition as its form holds it. Settings that the form does not show pass through unchanged. */
export interface WatchDraft extends Partial<Omit<Definition, Typed | "values">>, Record<Typed, string> {
  name: string;
  url: string;
  values: NamedValue[];
  rules: string[];
}

export const blankWatch = (url: string): WatchDraft => ({
  ...{ name: "", url, values: [], rules: [] },
  ...{ ignore: "", ignoreLines: "", json: "", notify: "", headers: "", tags: "" },
});

export function draftOf({ browser, ...definition }: Definition): WatchDraft {
  const { values, ignore, ignoreLines = [], json = [], notify, headers, tags = [], steps } = definition;
  return {
    render: browser ? "always" : undefined,
    ...definition,
    values: Object.entries(values).map(([name, source]) => ({ name, source })),
    ignore: ignore.join("\n"),
    ignoreLines: ignoreLines.join("\n"),
    json: json.join("\n"),
    notify: notify.join(", "),
    headers: headerLines(headers),
    tags: tags.join(", "),
    // One field takes a wait's element or its time, and the server tells which.
    steps: steps?.map((step) => (step.action === "wait" && step.value ? { action: "wait", target: step.value } : step)),
  };
}

export const linesOf = (text: string): string[] => text.split("\n").filter((line) => line.trim());

/** An empty value empties its field, so it is not left out. */
const stepOf = (step: Step): Step => ({ ...withoutBlanks(step), ...(step.action === "fill" && { value: step.value }) });

export function definitionOf(draft: WatchDraft): Body {
  const items = draft.items && withoutBlanks(draft.items);
  return {
    ...withoutBlanks(draft),
    name: draft.name.trim(),
    url: draft.url,
    values: Object.fromEntries(draft.values.map(({ name, source }) => [name.trim(), withoutBlanks(source)])),
    rules: draft.rules.filter((rule) => rule.trim()),
    ignore: linesOf(draft.ignore),
    ignoreLines: linesOf(draft.ignoreLines),
    json: linesOf(draft.json),
    notify: recipientsIn(draft.notify),
    headers: headersIn(draft.headers),
    items,
    steps: draft.steps?.map(stepOf),
  };
}

/** The settings that decide which page comes, as against what is read from it. */
export function requestOf(draft: WatchDraft): Partial<Body> {
  const { url, method, body, steps, headers, cookie, proxy, render, encoding, ignoreRobots } = definitionOf(draft);
  return { url, method, body, steps, headers, cookie, proxy, render, encoding, ignoreRobots };
}

/** The first fault at or under this path of the definition. */
export const faultAt = (faults: Fault[], ...path: Fault["path"]): Fault | undefined =>
  faults.find((fault) => path.every((step, depth) => fault.path[depth] === step));

/** A name that two values share. The definition could hold only one of them. */
export const repeatedName = ({ values }: WatchDraft): string | undefined =>
  values.map(({ name }) => name.trim()).find((name, place, names) => names.indexOf(name) !== place);

export const valueLabel = (name: string): string => (/^\d+$/.test(name) ? `Group ${name}` : name);
