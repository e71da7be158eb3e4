import { api } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { definitionOf, type WatchDraft } from "./draft.ts";
import type { Mark } from "./page-picker.tsx";
import { htmlOf } from "./picking.ts";

const NUMBER = "data-vortal-number";
const TYPING_MS = 200;

/** The elements of a copy that the draft reads or ignores. The server finds them, as a check would. */
export function useMarks(page: Document | undefined, draft: WatchDraft): Mark[] {
  const { css, xpath, json, ignore, values, items } = definitionOf(draft);
  const parts = { css, xpath, json, ignore, values, items };
  const hasParts = css || xpath || draft.json || draft.ignore || draft.values.length > 0 || items;
  async function find(signal: AbortSignal): Promise<Mark[]> {
    const elements = [...page!.documentElement.querySelectorAll("*")];
    const numbered = page!.documentElement.cloneNode(true) as Element;
    for (const [number, element] of numbered.querySelectorAll("*").entries()) element.setAttribute(NUMBER, `${number}`);
    const body = { html: htmlOf(numbered), draft: { url: draft.url, ...parts } };
    const { marks } = await api("POST /api/watch-drafts/marks", { body, signal });
    return marks.map(({ number, as }) => ({ element: elements[number]!, look: as }));
  }
  const { data = [] } = useLoad(page && hasParts && parts, find, { settleMs: TYPING_MS });
  return data;
}
