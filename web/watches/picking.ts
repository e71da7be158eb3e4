import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { linesOf, type NamedValue, type WatchDraft } from "./draft.ts";

export type Picked = ReplyOf<"POST /api/watch-drafts/pick">;

const PICKED = "data-vortal-picked";

/** The copy of a page with one element marked, and the place in it that was clicked. */
export function markedCopy(element: Element, caret?: { offsetNode: Node; offset: number } | null): string {
  const before = new Range();
  if (caret && element.contains(caret.offsetNode)) {
    before.setStart(element, 0);
    before.setEnd(caret.offsetNode, caret.offset);
  }
  const page = element.ownerDocument;
  for (const earlier of page.querySelectorAll(`[${PICKED}]`)) earlier.removeAttribute(PICKED);
  element.setAttribute(PICKED, String(before.toString().replace(/\s/g, "").length));
  return (page.compatMode === "BackCompat" ? "" : "<!doctype html>") + page.documentElement.outerHTML;
}

function withValue(values: NamedValue[], { name, source }: Picked): NamedValue[] {
  if (values.some((other) => JSON.stringify(other.source) === JSON.stringify(source))) return values;
  let free = name;
  for (let number = 2; values.some((other) => other.name === free); number++) free = `${name}_${number}`;
  return [...values, { name: free, source }];
}

/** What a click in the page can mean, each with what it does to the draft. */
export const PICKS = {
  value: { label: "A cell or value", apply: (picked, { values }) => ({ values: withValue(values, picked) }) },
  region: { label: "A region", apply: ({ source }) => ({ css: source.css }) },
  ignore: {
    label: "A part to ignore",
    apply: ({ source }, { ignore }) => ({
      ignore: [...new Set([...ignore.split("\n"), source.css])].join("\n").trim(),
    }),
  },
  pattern: { label: "A pattern", apply: ({ source }) => ({ pattern: source.pattern }) },
} satisfies Record<string, { label: string; apply(picked: Picked, draft: WatchDraft): Partial<WatchDraft> }>;

export type PickKind = keyof typeof PICKS;

/** The server says what identifies the marked element, since it is the one that has to find it again. */
export function identify(html: string, as: PickKind, draft: WatchDraft): Promise<Picked> {
  const { css } = draft;
  const ignore = linesOf(draft.ignore);
  return api("POST /api/watch-drafts/pick", { body: { html, as, css, ignore } });
}
