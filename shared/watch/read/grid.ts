import { csvRecords } from "../../text/csv-records.ts";
import { Refusal } from "../../text/refusal.ts";
import { tidy } from "./lines.ts";
import { type TreeNode, textOf } from "./tree.ts";

/** A table with its spans filled in: a cell that spans several places stands in each. Empty rows are left out. */
export interface Grid {
  /** Its id and caption. */
  name: string;
  rows: string[][];
  /** The rows from `headStart` up to `bodyStart` label the columns. Those before them are titles. */
  headStart: number;
  bodyStart: number;
  /** The row at position 1. A file's title is no part of its table. */
  counted: number;
}

const MAX_CELLS = 1_000_000;
/** As in browsers. */
const MAX_COLSPAN = 1000;

export const distinct = (row: string[]): number => new Set(row.filter(Boolean)).size;

function gridOf(name: string, all: { cells: string[]; marked?: boolean; grouping?: boolean }[]): Grid {
  const filled = all.filter(({ cells }) => cells.some(Boolean));
  const rows = filled.map(({ cells }) => Array.from(cells, (cell) => cell ?? ""));
  const width = Math.max(0, ...rows.slice(0, 50).map(distinct));
  // A header may lack its corner, but a title fills one cell or spans them all.
  const isTitle = (row: string[]): boolean => width > 1 && distinct(row) === 1 && row[0] !== "";
  const headStart = Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
  let bodyStart = headStart + 1;
  while (bodyStart < rows.length - 1 && (filled[bodyStart]!.marked || filled[bodyStart - 1]!.grouping)) bodyStart++;
  return { name, rows, headStart, bodyStart, counted: 0 };
}

/** The nearest descendants with one of these names, looking through wrappers but not into a nested table. */
function inside(node: TreeNode, ...names: string[]): TreeNode[] {
  return (node.children ?? []).flatMap((child) => {
    if (names.includes(child.name ?? "")) return [child];
    return child.name === "table" ? [] : inside(child, ...names);
  });
}

/** A cell that holds a table is layout, and that table is read on its own. */
function cellText(cell: TreeNode): string {
  return inside(cell, "table").length > 0 ? "" : textOf([cell]).replaceAll("\n", " ");
}

export function htmlGrid(table: TreeNode): Grid {
  const sections = inside(table, "thead", "tbody", "tfoot", "tr");
  const loose = sections.filter(({ name }) => name === "tr");
  const groups = (wanted: string): TreeNode[][] =>
    sections.filter(({ name }) => name === wanted).map((section) => inside(section, "tr"));
  const head = groups("thead").flat();
  let size = 0;
  const rows = [head, loose, ...groups("tbody"), ...groups("tfoot")].flatMap((group) => {
    const made = group.map(() => ({ cells: [] as string[], marked: false, grouping: false }));
    for (const [top, row] of group.entries()) {
      const cells = inside(row, "td", "th");
      const own = made[top]!;
      own.marked = group === head || cells.every(({ name }) => name === "th");
      let left = 0;
      for (const cell of cells) {
        while (own.cells[left] !== undefined) left++;
        const { colspan = "", rowspan = "" } = cell.attribs!;
        const across = Math.min(Math.max(Number.parseInt(colspan, 10) || 1, 1), MAX_COLSPAN);
        const down = rowspan === "0" ? group.length : Math.max(Number.parseInt(rowspan, 10) || 1, 1);
        const covered = made.slice(top, top + down);
        size += across * covered.length;
        if (size > MAX_CELLS) throw new Refusal(`a table has more than ${MAX_CELLS} cells`, "too-large");
        const text = cellText(cell);
        for (const { cells: places } of covered) for (let at = left; at < left + across; at++) places[at] = text;
        own.grouping ||= across > 1 && cell.name === "td" && cells.some(({ attribs }) => Number(attribs!.rowspan) > 1);
        left += across;
      }
    }
    return made;
  });
  return gridOf(`${table.attribs?.id ?? ""} ${textOf(inside(table, "caption"))}`, rows);
}

export async function csvGrid(text: string): Promise<Grid> {
  const records = await csvRecords(text);
  const grid = gridOf(
    "",
    records.map((record) => ({ cells: record.map(tidy) })),
  );
  return { ...grid, counted: grid.headStart };
}
