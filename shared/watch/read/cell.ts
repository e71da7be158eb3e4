import { clip } from "../../text/clip.ts";
import type { DecimalMark } from "../../text/number.ts";
import type { Place } from "../definition.ts";
import { decimalMarkIn, misalignmentOf } from "./csv.ts";
import { type Grid, headersAt, joined } from "./grid.ts";
import { DISTANCE, isNumeric, labelKey } from "./labels.ts";
import { ambiguityOf, type Match, matchColumns, matchRows, type Settled, settle } from "./matches.ts";

/** Where a cell was last found, so that it is followed when its table changes and never mistaken for a neighbour. */
export interface CellLocator {
  table: string;
  /** The heading above the table. Its digits count only where other tables have the same headers. */
  heading?: string;
  /** The column's place and header. */
  column: number;
  header: string;
  /** That header stood at the top of the table, and the row below it. */
  isHeaded?: boolean;
  /** Labels like the wanted ones that belong to other rows, columns and tables. */
  rivals: string[];
  /** Where the row's label stood, in a table of that width, and whether it had no more words than were wanted. */
  label?: { columns: { index: number; header?: string }[]; width: number; isExact: boolean };
}

export interface Cell {
  text: string;
  /** Of a CSV file, which has no language. */
  decimal?: DecimalMark;
  grid: Grid;
  row: number;
  locator: CellLocator;
}

type Located = Cell | { fault: string };

const MAX_RIVALS = 30;

const named = (place: Settled): string => ("position" in place ? String(place.position) : `"${place[0]}"`);
const undated = (label: string): string => clip(labelKey(label.replace(/\d/g, "")), 200);
const headerKey = (grid: Grid, column: number): string => clip(labelKey(joined(headersAt(grid, column))), 200);
const signatureOf = (grid: Grid): string => undated(`${grid.name} ${joined(grid.rows[grid.headStart] ?? [])}`);
const headingOf = (grid: Grid): string => clip(labelKey(`${grid.heading} ${grid.name}`), 200);
const identityOf = (grid: Grid): string => `${headingOf(grid)}: ${signatureOf(grid)}`;

/** The columns that held the row's label, followed by their headers. Undefined if the table has to be searched. */
function labelColumnsIn(grid: Grid, { columns, width }: NonNullable<CellLocator["label"]>): number[] | undefined {
  const headers = (grid.rows[grid.headStart] ?? []).map((_, at) => headerKey(grid, at));
  const moved = columns.map(({ index, header }) => (headers[index] === header ? index : headers.indexOf(header!)));
  if (!moved.includes(-1)) return moved;
  return headers.length === width ? columns.map(({ index }) => index) : undefined;
}

/** The best of the matches that are not known to belong elsewhere. */
function closest(matches: Match[], place: Settled, last: CellLocator | undefined): Match[] {
  const isLiteral = ({ label }: Match): boolean => Array.isArray(place) && place.includes(label);
  const fit = matches.filter((match) => {
    const { index, label, distance } = match;
    if (last?.rivals.includes(label) && !isLiteral(match)) return false;
    if (distance < DISTANCE.bracketed) return true;
    if (last?.rivals.includes(undated(label))) return false;
    // A header that shares a word, in the place of the old one, is that one renamed.
    return distance < DISTANCE.related || last?.column === index || last?.header === undated(label);
  });
  const least = fit.reduce((best, { distance }) => Math.min(best, distance), Infinity);
  const best = fit.filter(({ distance }) => distance === least);
  return best.some(isLiteral) ? best.filter(isLiteral) : best;
}

/** A rival is known without its digits, since dates in labels move on, unless it then reads like the label itself. */
function rivalsOf(matches: Match[], own: Match): string[] {
  const isTwin = ({ label, distance }: Match): boolean =>
    distance < DISTANCE.bracketed || (own.distance >= DISTANCE.bracketed && undated(label) === undated(own.label));
  const nearest = matches
    .filter(({ label }) => label !== own.label)
    .sort((a, b) => Math.abs(a.index - own.index) - Math.abs(b.index - own.index));
  const labels = nearest.map((match) => (isTwin(match) ? clip(match.label, 200) : undated(match.label)));
  return [...new Set(labels)].slice(0, MAX_RIVALS);
}

function locatorOf(grid: Grid, row: Match, column: Match, rivals: string[]): CellLocator {
  const hasHeader = grid.isHeadMarked || column.label !== "";
  const columns = row.labelColumns?.map((index) => ({ index, header: hasHeader ? headerKey(grid, index) : undefined }));
  return {
    table: signatureOf(grid),
    column: column.index,
    header: undated(joined(headersAt(grid, column.index))),
    isHeaded: column.label !== "" && column.headerRow === undefined && row.index >= grid.bodyStart,
    rivals: rivals.sort(),
    label: columns && { columns, width: grid.rows[grid.headStart]!.length, isExact: row.distance < DISTANCE.longer },
  };
}

/** The lower its rank, the better the table fits. */
function locateIn(grid: Grid, givenRow: Place, givenColumn: Place, last?: CellLocator): Located & { rank: number } {
  const row = settle(givenRow, grid.rows.length, last?.label !== undefined);
  const labelColumns = last?.label && labelColumnsIn(grid, last.label);
  const rowMatches = matchRows(grid, row, labelColumns).filter(
    ({ index }) => !last?.isHeaded || index >= grid.bodyStart,
  );
  // "West Virginia" does not stand in for "Virginia". Nor does a figure for a row's number, once its column is lost.
  const mayStandIn = ({ distance, label }: Match): boolean =>
    !last?.label || ((!last.label.isExact || distance < DISTANCE.longer) && (!!labelColumns || !isNumeric(label)));
  const rows = closest(rowMatches.filter(mayStandIn), row, last);
  if (!rows[0]) return { fault: `no table has a row ${named(row)}`, rank: 300 };
  const cells = grid.rows[rows[0].index]!;
  const column = settle(givenColumn, cells.length);
  const columnMatches = matchColumns(grid, rows[0], column, last?.isHeaded);
  const columns = closest(columnMatches, column, last);
  if (!columns[0]) return { fault: `the table with row ${named(row)} has no column ${named(column)}`, rank: 200 };
  const { index, headerRow } = columns[0];
  const text = cells[index] ?? "";
  if (isNumeric(text) && rows[0].labelColumns?.[0] === index && index > 0) {
    return { fault: `no table has a row ${named(row)}`, rank: 300 };
  }
  const locator = locatorOf(grid, rows[0], columns[0], [
    ...rivalsOf(rowMatches, rows[0]),
    ...rivalsOf(columnMatches, columns[0]),
  ]);
  const familiarity = Number(locator.table === last?.table) / 2 + Number(locator.header === last?.header) / 4;
  const rank = Math.floor(rows[0].distance) + columns[0].distance - familiarity;
  const misalignment = grid.delimiter && misalignmentOf(grid, rows[0].index, headerRow);
  if (misalignment) return { fault: misalignment, rank };
  if (rows.some((other) => (grid.rows[other.index]![index] ?? "") !== text)) {
    return { fault: `${rows.length} rows are labelled like ${named(row)}; give more of its labels`, rank };
  }
  if (columns.some((other) => (cells[other.index] ?? "") !== text)) {
    const labels = columns.slice(0, 5).map(({ label }) => `"${clip(label, 60)}"`);
    return { fault: `column ${named(column)} could be ${labels.join(" or ")}`, rank };
  }
  const decimal = grid.delimiter
    ? decimalMarkIn(grid, index)
    : (grid.elements[rows[0].index]![index]?.attribute("data-decimal") as DecimalMark | undefined);
  return { text, decimal, grid, row: rows[0].index, locator, rank };
}

/** Algorithm 1's cell: in the table that it was in before, or else the first of those whose labels fit best. */
export function locateCell(
  grids: Grid[],
  row: Place,
  column: Place,
  last?: CellLocator,
): Located & { isAmbiguous?: true } {
  const isOwn = (grid: Grid): boolean =>
    signatureOf(grid) === last?.table && [headingOf(grid), undated(headingOf(grid))].includes(last.heading!);
  const candidates = grids.some(isOwn)
    ? grids.filter(isOwn)
    : grids.filter((grid) => !last?.rivals.includes(identityOf(grid)));
  const [best] = candidates
    .map((grid) => ({ grid, ...locateIn(grid, row, column, last) }))
    .sort((a, b) => a.rank - b.rank);
  if (!best) return { fault: "the page has no such table" };
  // Once a number has been read one way, it stays so.
  const suspects = last ? [] : "fault" in best ? grids : [best.grid];
  const ambiguity = suspects.map((grid) => ambiguityOf(grid, row, column)).find(Boolean);
  if (ambiguity) return { fault: ambiguity, isAmbiguous: true };
  if ("fault" in best) return best;
  const heading = headingOf(best.grid);
  const alike = grids.filter((grid) => signatureOf(grid) === best.locator.table).map(identityOf);
  const others = alike.filter((identity) => identity !== identityOf(best.grid)).slice(0, MAX_RIVALS);
  return {
    ...best,
    locator: {
      ...best.locator,
      heading: others.length > 0 ? heading : undated(heading),
      rivals: [...best.locator.rivals, ...others],
    },
  };
}
