import { tidy } from "../../page/layout.ts";
import { readCsv } from "../../text/csv-records.ts";
import type { DecimalMark } from "../../text/number.ts";
import { Refusal } from "../../text/refusal.ts";
import { type Grid, gridOf } from "./grid.ts";
import { isNumeric } from "./labels.ts";

/** Enough rows to tell a file's shape and how it writes numbers. */
const SAMPLE_ROWS = 200;

export async function csvGrid(source: string): Promise<Grid> {
  const { records, delimiter, hasOpenQuote } = await readCsv(source);
  if (hasOpenQuote) throw new Refusal("a quotation mark in it is never closed, so its rows run together");
  return { ...gridOf(records.map((record) => ({ texts: record.map(tidy) }))), delimiter };
}

/** The first row, unless notes above the real header are narrower than the table. */
function headerOf({ rows, headStart }: Grid, row: number): number {
  const widths = rows.slice(headStart, headStart + SAMPLE_ROWS).map(({ length }) => length);
  const first = headStart + widths.indexOf(rows[row]!.length);
  const isHeader =
    first > headStart && first < row && rows[first]!.length > widths[0]! && !rows[first]!.some(isNumeric);
  return isHeader && rows.slice(first).every(({ length }) => length >= rows[first]!.length) ? first : headStart;
}

/** Why a row's cells may not stand under their headers: a separator too many, as in an unquoted 1,200, or one too few. */
export function misalignmentOf(grid: Grid, row: number, headerRow = headerOf(grid, row)): string | undefined {
  const [header, cells] = [grid.rows[headerRow]!, grid.rows[row]!];
  if (!grid.delimiter || row <= headerRow || cells.length === header.length) return undefined;
  const others = grid.rows.filter(({ length }, at) => at > headerRow && at !== row && length > 1);
  const counts = `its row has ${cells.length} cells and the header has ${header.length}`;
  if (cells.length > header.length) {
    const allEndInSeparator = others.length > 0 && others.every(({ length }) => length === cells.length);
    if (allEndInSeparator && !cells.slice(header.length).some(Boolean)) return undefined;
    return `${counts}; a value that holds ${JSON.stringify(grid.delimiter)} needs quotation marks`;
  }
  // People leave off an empty note at the end of a row. A figure could be missing from anywhere.
  const last = header.findLastIndex(Boolean);
  const endsInNote = others.some((other) => other[last] !== undefined && !isNumeric(other[last]));
  return cells.length > last || endsInNote ? undefined : `${counts}, so its columns cannot be told apart`;
}

const ONE_NUMBER = /^(?:[A-Z]{3})?[^\p{L}\d]*\d[\d .,']*?([.,])(?:\d{1,2}|\d{4,})\D*$/u;

/** What settles "1.251": the numbers of its column, and then those of the file, unless commas separate its cells. */
export function decimalMarkIn({ rows, delimiter }: Grid, column: number): DecimalMark {
  const sample = [...rows.slice(0, SAMPLE_ROWS), ...rows.slice(-SAMPLE_ROWS)];
  const marksIn = (cells: string[]): unknown[] => cells.map((cell) => ONE_NUMBER.exec(cell)?.[1]);
  const own = marksIn(sample.map((row) => row[column] ?? ""));
  if (own.includes(".")) return ".";
  return own.includes(",") || (delimiter !== "," && marksIn(sample.flat()).includes(",")) ? "," : ".";
}
