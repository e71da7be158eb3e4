import { type Document, isHtml } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import { layOut } from "../../page/layout.ts";
import type { ValueDefinition, WatchDefinition } from "../definition.ts";
import { csvGrid } from "./csv.ts";
import { type Grid, htmlGrids, isWithin, sheetAmong } from "./grid.ts";
import { parseJson } from "./json.ts";
import { select } from "./select.ts";

/** A document as one watch sees it: without the parts that it ignores. */
export interface View {
  /** Undefined if the document is not JSON. */
  json: unknown;
  ignored: ReadonlySet<Element>;
  /** The elements that hold the watch's text. None if its `css` matches nothing. */
  regions: Element[];
  select(css: string): Element[];
  grids(where: Pick<ValueDefinition, "table" | "sheet">): Promise<Grid[]>;
}

export function viewOf(
  document: Document,
  { css, ignore, values }: Pick<WatchDefinition, "css" | "ignore" | "values">,
): View {
  const { format, source, root } = document;
  const isMarkup = isHtml(document) || format === "xml";
  // Many an API calls its JSON HTML.
  const mayBeJson = (!isMarkup || Object.values(values).some(({ json }) => json)) && /^\s*[[{]/.test(source);
  const ignored = new Set(ignore.flatMap((selector) => select(document, selector)));
  const kept = (selector: string): Element[] =>
    select(document, selector).filter(({ parent }) => !isWithin(parent, ignored));
  let file: Promise<Grid[]> | undefined;
  let tables: ReturnType<typeof htmlGrids> | undefined;
  return {
    json: mayBeJson ? parseJson(source) : undefined,
    ignored,
    regions: css ? outermost(kept(css)) : [root],
    select: kept,
    async grids({ table, sheet }) {
      if (isMarkup || format === "pdf") tables ??= htmlGrids(document, ignored);
      else file ??= csvGrid(source).then((grid) => [grid]);
      return file ?? (sheet === undefined ? tables!(table) : [sheetAmong(tables!(), sheet)]);
    },
  };
}

/** Without those that lie inside another, whose text would be read twice. */
function outermost(elements: Element[]): Element[] {
  let end = 0;
  return elements.filter(({ index, endIndex }) => {
    if (index < end) return false;
    end = endIndex;
    return true;
  });
}

/** The visible text of the regions, and the block that holds each of its lines. */
export function linesOf({ regions, ignored }: View): { text: string; elements: Element[] } {
  const layouts = regions
    .filter((region) => !ignored.has(region))
    .map((region) => layOut(region, { omit: ignored, lines: true }));
  return {
    text: layouts.flatMap(({ text }) => text || []).join("\n"),
    elements: layouts.flatMap(({ blocks }) => blocks.map(({ element }) => element)),
  };
}
