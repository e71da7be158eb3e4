import type { BodyOf, ReplyOf } from "../../shared/api/types.ts";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { withoutBlanks } from "../ui/draft.ts";
import { nameFrom } from "../ui/format.ts";
import { headerLines, headersIn } from "../ui/headers.ts";
import type { Watch } from "./api.ts";

type Definition = Watch["definition"];
type Typed = "values" | "rules" | "ignore" | "notify" | "headers";

export type ValueSource = Definition["values"][string];
export type Fault = ReplyOf<"POST /api/watch-drafts/validate">["faults"][number];

export interface NamedValue {
  name: string;
  source: ValueSource;
}

/** A definition as its form holds it. Settings that the form does not show pass through unchanged. */
export interface WatchDraft extends Partial<Omit<Definition, Typed>> {
  name: string;
  url: string;
  values: NamedValue[];
  rules: string[];
  ignore: string;
  notify: string;
  headers: string;
}

export const blankWatch = (url: string): WatchDraft => ({
  name: "",
  url,
  values: [],
  rules: [],
  ignore: "",
  notify: "",
  headers: "",
});

export function draftOf({ values, ignore, notify, headers = {}, browser, ...rest }: Definition): WatchDraft {
  return {
    render: browser ? "always" : undefined,
    ...rest,
    values: Object.entries(values).map(([name, source]) => ({ name, source })),
    ignore: ignore.join("\n"),
    notify: notify.join(", "),
    headers: headerLines(headers),
  };
}

export const linesOf = (text: string): string[] => text.split("\n").filter((line) => line.trim());

export function definitionOf(draft: WatchDraft): Exclude<BodyOf<"POST /api/watches">, unknown[]> {
  return {
    ...withoutBlanks(draft),
    name: draft.name.trim() || nameFrom(draft.url),
    url: draft.url,
    values: Object.fromEntries(draft.values.map(({ name, source }) => [name.trim(), withoutBlanks(source)])),
    rules: draft.rules.filter((rule) => rule.trim()),
    ignore: linesOf(draft.ignore),
    notify: recipientsIn(draft.notify),
    headers: headersIn(draft.headers),
  };
}

/** The first fault at or under this path of the definition. */
export const faultAt = (faults: Fault[], ...path: Fault["path"]): Fault | undefined =>
  faults.find((fault) => path.every((step, depth) => fault.path[depth] === step));

/** A name that two values share. The definition could hold only one of them. */
export const repeatedName = ({ values }: WatchDraft): string | undefined =>
  values.map(({ name }) => name.trim()).find((name, place, names) => names.indexOf(name) !== place);

export const valueLabel = (name: string): string => (/^\d+$/.test(name) ? `Group ${name}` : name);
