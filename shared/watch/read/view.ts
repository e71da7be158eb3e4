import { type Document, isHtml } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import { layOut, tidy } from "../../page/layout.ts";
import { markupOf } from "../../page/markup/serialise.ts";
import { metadataOf } from "../../page/metadata.ts";
import { surroundingsOf } from "../../page/view.ts";
import type { Match, XPathSelector } from "../../page/xpath.ts";
import { withoutTracking } from "../../text/url.ts";
import { readsJson, type ValueDefinition, type WatchDefinition } from "../definition.ts";
import { csvGrid } from "./csv.ts";
import type { Lines } from "./filters.ts";
import { type Grid, htmlGrids, isWithin, sheetAmong } from "./grid.ts";
import { parseJson } from "./json.ts";
import { isXPath, select } from "./select.ts";

/** A document as one watch sees it: without the parts that it ignores. */
export interface View {
  document: Document;
  /** Undefined if the document is not JSON. */
  json: unknown;
  ignored: ReadonlySet<Element>;
  /** What holds the watch's text. Nothing if its `css` and `xpath` match nothing. */
  regions: Match[];
  /** What links are resolved against. */
  base(): string;
  select(css: string): Element[];
  selectByXPath: XPathSelector;
  grids(where: Pick<ValueDefinition, "table" | "sheet">): Promise<Grid[]>;
}

export type Viewed = Pick<WatchDefinition, "css" | "xpath" | "json" | "ignore" | "values" | "items">;

export const usesXPath = ({ xpath, ignore, values, items }: Viewed): boolean =>
  Boolean(xpath || (items !== false && items?.xpath)) ||
  ignore.some(isXPath) ||
  Object.values(values).some((it) => it.xpath);

export async function viewOf(document: Document, wanted: Viewed): Promise<View> {
  const { css, xpath, ignore } = wanted;
  const { format, source, root, url } = document;
  const isMarkup = isHtml(document) || format === "xml";
  // Many an API calls its JSON HTML.
  const mayBeJson = /^\s*[[{]/.test(source) && (!isMarkup || readsJson(wanted) || source.includes("jsonfeed.org"));
  const byXPath: XPathSelector =
    isMarkup && usesXPath(wanted) ? (await import("../../page/xpath.ts")).xpathSelectorOf(document) : () => [];
  const elementsAt = (path: string): Element[] =>
    byXPath(path).flatMap(({ element, isAttribute }) => (isAttribute ? [] : element));
  const ignored = new Set(ignore.flatMap((it) => (isXPath(it) ? elementsAt(it) : select(document, it))));
  const kept = (selector: string): Element[] =>
    select(document, selector).filter(({ parent }) => !isWithin(parent, ignored));
  const keptByXPath: XPathSelector = (path, from) =>
    byXPath(path, from).filter(
      ({ element, text }) => !isWithin(text === undefined ? element.parent : element, ignored),
    );
  const parts = [...(css ? kept(css) : []).map((element) => ({ element })), ...(xpath ? keptByXPath(xpath) : [])];
  if (css && xpath) parts.sort((a, b) => a.element.index - b.element.index);
  let file: Promise<Grid[]> | undefined;
  let tables: ReturnType<typeof htmlGrids> | undefined;
  return {
    document,
    json: mayBeJson ? parseJson(source) : undefined,
    ignored,
    regions: css || xpath ? outermost(parts) : [{ element: root }],
    base: () => URL.parse(metadataOf(document).base ?? "", url || undefined)?.href ?? url,
    select: kept,
    selectByXPath: keptByXPath,
    async grids({ table, sheet }) {
      if (isMarkup || format === "pdf") tables ??= htmlGrids(document, ignored);
      else file ??= csvGrid(source).then((grid) => [grid]);
      return file ?? (sheet === undefined ? tables!(table) : [sheetAmong(tables!(), sheet)]);
    },
  };
}

/** Without the elements that lie inside another, whose text would be read twice. */
export function outermost(matches: Match[]): Match[] {
  let end = 0;
  return matches.filter(({ element: { index, endIndex }, text }) => {
    if (text !== undefined) return true;
    if (index < end) return false;
    end = endIndex;
    return true;
  });
}

function sourceOf({ document, regions, ignored }: View): Lines {
  const isWhole = regions[0]?.element === document.root && regions[0].text === undefined && ignored.size === 0;
  const markup = isWhole ? document.source : regions.map((it) => it.text ?? markupOf(it.element, ignored)).join("\n");
  return { text: markup.trim().replace(/\s*[\r\n]\s*/g, "\n") };
}

/** The text of the regions, and the block that holds each of its lines. */
export function linesOf(view: View, { text: kind, links }: Pick<WatchDefinition, "text" | "links"> = {}): Lines {
  if (kind === "source") return sourceOf(view);
  const { document, regions, ignored } = view;
  const omit = kind === "main" ? new Set([...ignored, ...surroundingsOf(document)]) : ignored;
  const base = links ? view.base() : undefined;
  const targetOf = links ? (href: string) => withoutTracking(href, base) : undefined;
  const texts: string[] = [];
  const elements: Element[] = [];
  for (const { element, text } of regions) {
    const part =
      text === undefined
        ? layOut(element, { omit, lines: true, targetOf })
        : { text: tidy(text), blocks: [{ element }] };
    if (part.text === "") continue;
    texts.push(part.text);
    for (const block of part.blocks) elements.push(block.element);
  }
  return { text: texts.join("\n"), elements };
}
