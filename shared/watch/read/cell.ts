import { clip } from "../../alert/alert.ts";
import type { Place } from "../definition.ts";
import { distinct, type Grid } from "./grid.ts";
import { DISTANCE, type Label, labelKey, labelMatcher, parseLabel } from "./labels.ts";
import { readValue } from "./value.ts";

/** Where a cell was last found, so that it is followed when its table changes and never mistaken for a neighbour. */
export interface Bearings {
  table: string;
  /** The column's place and header. */
  column: number;
  header: string;
  /** Labels like the wanted ones that belong to other rows and columns. */
  rivals: string[];
}

export type Located = { text: string; bearings: Bearings } | { fault: string };

interface Match {
  index: number;
  label: string;
  distance: number;
}

const MAX_RIVALS = 30;
/** Past this, a number that is no position is taken for a label, as a year is. */
const MAX_POSITION = 1000;
const TOTAL = /^(grand |sub ?)?totals?\b/i;

const spellingsOf = (place: Place): string[] => [place].flat().map(String);
const named = (place: Place): string => (typeof place === "number" ? String(place) : `"${spellingsOf(place)[0]}"`);
const undated = (label: string): string => clip(labelKey(label.replace(/\d/g, "")), 200);
const joined = (cells: string[]): string => [...new Set(cells)].filter(Boolean).join(" ");
const unlabelled = (index: number | undefined): Match[] =>
  index === undefined ? [] : [{ index, label: "", distance: 0 }];

const headersAt = ({ rows, headStart, bodyStart }: Grid, column: number): string[] =>
  rows.slice(headStart, bodyStart).map((row) => row[column] ?? "");

const signatureOf = (grid: Grid): string => undated(`${grid.name} ${joined(grid.rows[grid.headStart] ?? [])}`);

/** `first` and `last` pass over headers and totals, unless the table has a label of that very name. */
function withEnds(place: Place, labelled: Match[], body: () => number[]): Match[] {
  const end = typeof place === "string" && /^(first|last)$/i.exec(place)?.[0].toLowerCase();
  if (!end || labelled.some(({ distance }) => distance === DISTANCE.same)) return labelled;
  return unlabelled(body().at(end === "first" ? 0 : -1));
}

/** The cells that a row starts with, up to its first number. */
function leadingCells(row: string[]): string[] {
  const numeric = row.findIndex((cell, at) => at > 0 && readValue(cell).number !== null);
  return numeric < 0 ? row : row.slice(0, numeric);
}

interface RowLabels {
  /** Each cell, and then the leading ones together. */
  texts: string[];
  labels: Label[];
  leading: number;
}

/** A watch may look for a hundred rows in one table, whose labels are read once. */
const rowLabels = new WeakMap<Grid, RowLabels[]>();

function rowLabelsOf(grid: Grid): RowLabels[] {
  const read = (row: string[]): RowLabels => {
    const leading = leadingCells(row);
    const texts = [...row, joined(leading)];
    return { texts, labels: texts.map(parseLabel), leading: leading.length };
  };
  return rowLabels.get(grid) ?? rowLabels.set(grid, grid.rows.map(read)).get(grid)!;
}

function matchRows(grid: Grid, place: Place): Match[] {
  const { rows, bodyStart, counted } = grid;
  if (typeof place === "number" && (place <= rows.length || place < MAX_POSITION)) {
    return unlabelled(counted + place <= rows.length ? counted + place - 1 : undefined);
  }
  const distanceOf = labelMatcher(spellingsOf(place));
  // A note or a heading across the table is not a row of values.
  const isWide = rows.some((row) => distinct(row) > 1);
  const holdsValues = (at: number): boolean => at >= bodyStart && (!isWide || distinct(rows[at]!) > 1);
  const labelled = rowLabelsOf(grid).flatMap(({ texts, labels, leading }, index) => {
    let best: Match | undefined;
    for (let at = 0; at < labels.length; at++) {
      // The further right a label stands, the less it names its row.
      const distance = distanceOf(labels[at]!) + at / (at + 100);
      if (distance >= (best?.distance ?? DISTANCE.related)) continue;
      const mayDiffer = holdsValues(index) && (at < leading || at === labels.length - 1);
      if (distance < DISTANCE.longer || mayDiffer) best = { index, label: texts[at]!, distance };
    }
    return best ?? [];
  });
  return withEnds(place, labelled, () =>
    [...rows.keys()].filter((at) => holdsValues(at) && !TOTAL.test(rows[at]![0]!)),
  );
}

function matchColumns(grid: Grid, row: Match, place: Place): Match[] {
  const cells = grid.rows[row.index]!;
  if (typeof place === "number" && (place <= cells.length || place < MAX_POSITION)) {
    return unlabelled(place <= cells.length ? place - 1 : undefined);
  }
  const distanceOf = labelMatcher(spellingsOf(place));
  const headed = [...cells.keys()].flatMap((index) => {
    const headers = headersAt(grid, index);
    const distance = Math.min(...[...headers, joined(headers)].map(distanceOf));
    return distance < DISTANCE.unrelated ? [{ index, label: joined(headers), distance }] : [];
  });
  // A table may start again under a new header, or have notes above its real one.
  const isHeader = (label: string | Label): boolean => distanceOf(label) === DISTANCE.same;
  const isHeaded = headed.some(({ distance }) => distance === DISTANCE.same);
  const above = rowLabelsOf(grid)
    .slice(grid.bodyStart, row.index)
    .findLast(({ labels, leading }) => (!isHeaded || leading === labels.length - 1) && labels.some(isHeader))
    ?.texts.slice(0, -1);
  const labelled = above?.flatMap((label, index) => (isHeader(label) ? [{ index, label, distance: 0 }] : [])) ?? headed;
  const start = Math.max(cells.lastIndexOf(row.label), 0) + 1;
  return withEnds(place, labelled, () =>
    [...cells.keys()].filter((at) => {
      const header = joined(headersAt(grid, at));
      return at >= start && (cells[at] !== "" || header !== "") && !TOTAL.test(header);
    }),
  );
}

function closest(matches: Match[], last: Bearings | undefined): Match[] {
  const fit = matches.filter(({ index, label, distance }) => {
    if (distance < DISTANCE.bracketed) return true;
    if (last?.rivals.includes(undated(label))) return false;
    // A header that shares a word, in the place of the old one, is that one renamed.
    return distance < DISTANCE.related || last?.column === index || last?.header === undated(label);
  });
  const least = fit.reduce((best, { distance }) => Math.min(best, distance), Infinity);
  return fit.filter(({ distance }) => distance === least);
}

function locateIn(grid: Grid, row: Place, column: Place, last: Bearings | undefined): Located & { rank: number } {
  const rowMatches = matchRows(grid, row);
  const rows = closest(rowMatches, last);
  if (!rows[0]) return { fault: `no table has a row ${named(row)}`, rank: 300 };
  const columnMatches = matchColumns(grid, rows[0], column);
  const columns = closest(columnMatches, last);
  if (!columns[0]) return { fault: `the table with row ${named(row)} has no column ${named(column)}`, rank: 200 };
  const { index } = columns[0];
  const header = undated(joined(headersAt(grid, index)));
  const table = signatureOf(grid);
  const familiarity = Number(table === last?.table) / 2 + Number(header === last?.header) / 4;
  const rank = Math.floor(rows[0].distance) + columns[0].distance - familiarity;
  const text = grid.rows[rows[0].index]![index] ?? "";
  if (rows.some((other) => (grid.rows[other.index]![index] ?? "") !== text)) {
    return { fault: `${rows.length} rows are labelled like ${named(row)}; give more of its labels`, rank };
  }
  if (columns.some((other) => grid.rows[rows[0]!.index]![other.index] !== text)) {
    const labels = columns.slice(0, 5).map(({ label }) => `"${clip(label, 60)}"`);
    return { fault: `column ${named(column)} could be ${labels.join(" or ")}`, rank };
  }
  const others = [...rowMatches, ...columnMatches].filter((match) => !rows.includes(match) && !columns.includes(match));
  const own = [undated(rows[0].label), header];
  const rivals = [...new Set(others.map(({ label }) => undated(label)))].filter((label) => !own.includes(label));
  return { text, bearings: { table, column: index, header, rivals: rivals.sort().slice(0, MAX_RIVALS) }, rank };
}

/** Algorithm 1's cell: in the table whose labels fit best, or the one it was in before, or else the first. */
export function locateCell(grids: Grid[], row: Place, column: Place, last?: Bearings): Located {
  const [best] = grids.map((grid) => locateIn(grid, row, column, last)).sort((a, b) => a.rank - b.rank);
  return best ?? { fault: "the page has no such table" };
}
