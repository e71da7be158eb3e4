import type { Document } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import { textOf } from "../../page/layout.ts";
import { cellText, tableOf } from "../../page/tables.ts";
import { Refusal } from "../../text/refusal.ts";
import { select } from "./select.ts";

/** A table's texts with its spans filled in: a cell that spans several places stands in each. Empty rows are left out. */
export interface Grid {
  /** Its id and caption. */
  name: string;
  /** The last heading before it. */
  heading: string;
  rows: string[][];
  /** The rows from `headStart` up to `bodyStart` label the columns, if any do. Those before them are titles. */
  headStart: number;
  bodyStart: number;
  /** The page marks or styles those rows as a header. */
  isHeadMarked: boolean;
  /** The cells of an HTML table, as in `rows`. */
  elements: (Element | undefined)[][];
  /** Of a CSV file. */
  delimiter?: string;
}

interface Row {
  texts: string[];
  cells?: (Element | undefined)[];
  inHead?: boolean;
}

export const distinct = (row: string[]): number => new Set(row.filter(Boolean)).size;
export const joined = (cells: string[]): string => [...new Set(cells)].filter(Boolean).join(" ");

export const headersAt = ({ rows, headStart, bodyStart }: Grid, column: number): string[] =>
  rows.slice(headStart, bodyStart).map((row) => row[column] ?? "");

function isBold(node: Element | string | undefined): boolean {
  if (typeof node !== "object") return !node?.trim();
  const style = node.attribute("style") ?? "";
  return (
    /^(b|strong|th)$/.test(node.name) || /font-weight:\s*(bold|[6-9]00)/i.test(style) || node.children.every(isBold)
  );
}

const isMarked = ({ inHead, cells }: Row): boolean =>
  inHead === true || (cells?.every((cell) => !cell || cell.name === "th") ?? false);

/** Whether the row's cells group those of the row below, as "Price" does "Bid" and "Ask". */
function isGrouping({ cells = [] }: Row, below: Row): boolean {
  const spansAcross = cells.some((cell, at) => cell?.name === "td" && cell === cells[at + 1]);
  const spansDown = cells.some((cell, at) => cell && cell === below.cells?.[at]);
  return spansAcross && (spansDown || [...cells, ...below.cells!].every(isBold));
}

export function gridOf(all: Row[]): Grid {
  const filled = all.filter(({ texts }) => texts.some(Boolean));
  const rows = filled.map(({ texts }) => texts);
  const width = Math.max(0, ...rows.slice(0, 50).map(distinct));
  // A header may lack its corner, but a title fills one cell or spans them all.
  const isTitle = (row: string[]): boolean => width > 1 && distinct(row) === 1 && row[0] !== "";
  const headStart = Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
  const isHead = (at: number): boolean => isMarked(filled[at]!) || isGrouping(filled[at - 1]!, filled[at]!);
  let bodyStart = headStart + 1;
  while (bodyStart < rows.length - 1 && isHead(bodyStart)) bodyStart++;
  const head = filled[headStart];
  const isHeadMarked = bodyStart > headStart + 1 || (!!head?.cells && (isMarked(head) || head.cells.every(isBold)));
  const elements = filled.map(({ cells = [] }) => cells);
  return { name: "", heading: "", rows, headStart, bodyStart, isHeadMarked, elements };
}

export const isWithin = (element: Element | undefined, holders?: ReadonlySet<Element>): boolean =>
  !!element && !!holders?.size && (holders.has(element) || isWithin(element.parent, holders));

const isShown = (element: Element | undefined): boolean => !element || (!element.hidden && isShown(element.parent));

function htmlGrid(table: Element, heading: Element | undefined, ignored?: ReadonlySet<Element>): Grid {
  const { rows, caption } = tableOf(table);
  const textsOf = (cells: (Element | undefined)[]): string[] =>
    Array.from(cells, (cell) => (cell && !isWithin(cell, ignored) ? cellText(cell, ignored) : ""));
  return {
    ...gridOf(rows.map(({ cells, inHead }) => ({ cells, inHead, texts: textsOf(cells) }))),
    name: `${table.attribute("id") ?? ""} ${caption}`,
    heading: heading ? textOf(heading) : "",
  };
}

/** Gives a page's tables: all of them, the one at a position from 1, or those in or at a selector. Each is read once. */
export function htmlGrids(document: Document, ignored?: ReadonlySet<Element>): (table?: number | string) => Grid[] {
  const headings = new Map<Element, Element | undefined>();
  let heading: Element | undefined;
  for (const element of document.elements) {
    if (element.name === "table") headings.set(element, heading);
    else if (/^h[1-6]$/.test(element.name)) heading = element;
  }
  const made = new Map<Element, Grid>();
  const gridAt = (table: Element): Grid =>
    made.get(table) ?? made.set(table, htmlGrid(table, headings.get(table), ignored)).get(table)!;
  return (table) => {
    const all = [...headings.keys()];
    if (typeof table === "number") return all.slice(table - 1, table).map(gridAt);
    // A table in a tab that is not open is read only for want of one that shows.
    if (table === undefined) return [...all.filter(isShown), ...all.filter((it) => !isShown(it))].map(gridAt);
    const holders = new Set(select(document, table));
    return all.filter((element) => isWithin(element, holders)).map(gridAt);
  };
}

/** A spreadsheet has a table for each sheet, headed by its name. A number that names none is a position from 1. */
export function sheetAmong(grids: Grid[], sheet: number | string): Grid {
  const named = grids.find(({ heading }) => heading.toLowerCase() === String(sheet).toLowerCase());
  const found = named ?? (typeof sheet === "number" && grids[sheet - 1]);
  if (found) return found;
  throw new Refusal(`it has no sheet "${sheet}", only ${grids.map(({ heading }) => `"${heading}"`).join(", ")}`);
}
