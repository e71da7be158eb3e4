import type { ReplyOf, ResultOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { linesOf, type NamedValue, type WatchDraft } from "./draft.ts";

export type Picked = ReplyOf<"POST /api/watch-drafts/pick">;
export type Copy = ResultOf<"POST /api/watch-drafts/copy">;
export type Caret = { offsetNode: Node; offset: number } | null | undefined;

const PICKED = "data-vortal-picked";

export const htmlOf = (root: Element): string =>
  (root.ownerDocument.compatMode === "BackCompat" ? "" : "<!doctype html>") + root.outerHTML;

/** The copy of a page with one element marked, and the place in it that was clicked. */
function markedCopy(element: Element, caret: Caret): string {
  const before = new Range();
  if (caret && element.contains(caret.offsetNode)) {
    before.setStart(element, 0);
    before.setEnd(caret.offsetNode, caret.offset);
  }
  element.setAttribute(PICKED, String(before.toString().replace(/\s/g, "").length));
  const html = htmlOf(element.ownerDocument.documentElement);
  element.removeAttribute(PICKED);
  return html;
}

const isSame = (a: object, b: object): boolean => JSON.stringify(a) === JSON.stringify(b);

function withValue(values: NamedValue[], { name, source }: Picked): NamedValue[] {
  if (values.some((other) => isSame(other.source, source))) return values;
  let free = name;
  for (let number = 2; values.some((other) => other.name === free); number++) free = `${name}_${number}`;
  return [...values, { name: free, source }];
}

interface Meaning {
  label: string;
  apply(picked: Picked, draft: WatchDraft): Partial<WatchDraft>;
  /** For a pick that adds to the draft. Any other is simply replaced. */
  undo?(picked: Picked, draft: WatchDraft): Partial<WatchDraft>;
}

/** What a click in the page can mean, each with what it does to the draft. */
export const PICKS: Record<"value" | "items" | "region" | "ignore" | "pattern", Meaning> = {
  value: {
    label: "A cell or value",
    apply: (picked, { values }) => ({ values: withValue(values, picked) }),
    undo: ({ source }, { values }) => ({ values: values.filter((other) => !isSame(other.source, source)) }),
  },
  items: {
    label: "A list of items",
    apply: ({ source: { css, xpath, json } }) => ({ items: (css ?? xpath ?? json) ? { css, xpath, json } : undefined }),
  },
  region: { label: "A region", apply: ({ source: { css, xpath, json = "" } }) => ({ css, xpath, json }) },
  ignore: {
    label: "A part to ignore",
    apply: ({ source }, { ignore }) => ({
      ignore: [...new Set([...linesOf(ignore), source.css ?? source.xpath])].join("\n"),
    }),
    undo: ({ source }, { ignore }) => ({
      ignore: linesOf(ignore)
        .filter((line) => line !== (source.css ?? source.xpath))
        .join("\n"),
    }),
  },
  pattern: { label: "A pattern", apply: ({ source }) => ({ pattern: source.pattern }) },
};

export type PickKind = keyof typeof PICKS;

/** What can be picked in each kind of copy, the usual thing first. */
export const PICKS_IN: Record<Copy["kind"], PickKind[]> = {
  page: ["value", "items", "region", "ignore", "pattern"],
  table: ["value"],
  json: ["value", "items", "region"],
  feed: ["items", "value"],
  text: ["value", "pattern"],
};

/** The server says what identifies an element, since it is the one that has to find it again. */
export function identify(element: Element, caret: Caret, as: PickKind, { css, ignore }: WatchDraft): Promise<Picked> {
  const html = markedCopy(element, caret);
  return api("POST /api/watch-drafts/pick", { body: { html, as, css, ignore: linesOf(ignore) } });
}
