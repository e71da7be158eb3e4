import type { Place } from "../definition.ts";
import { distinct, type Grid, headersAt, joined } from "./grid.ts";
import { DISTANCE, isNumeric, labelKey, labelMatcher } from "./labels.ts";

/** A row or column that could be the wanted one. */
export interface Match {
  index: number;
  label: string;
  distance: number;
  /** Of a row, the columns that hold its label. */
  labelColumns?: number[];
  /** Of a column, the row that holds its header, if that is not at the top. */
  headerRow?: number;
}

/** A place whose number is known to be a position, or else its spellings. */
export type Settled = Exclude<Place, number | string>;

const TOTAL = /^(grand |sub ?)?totals?\b/i;

const unlabelled = (index: number | undefined): Match[] =>
  index === undefined ? [] : [{ index, label: "", distance: 0 }];

/** `first` and `last` pass over headers and totals, unless the table has a label of that very name. */
function withEnds(spellings: string[], labelled: Match[], body: () => number[]): Match[] {
  const end = /^(first|last)$/i.exec(spellings.join())?.[0].toLowerCase();
  if (!end || labelled.some(({ distance }) => distance === DISTANCE.same)) return labelled;
  return unlabelled(body().at(end === "first" ? 0 : -1));
}

/** How many cells a row starts with, up to its first number. */
function leadingCount(row: string[]): number {
  const numeric = row.findIndex((cell, at) => at > 0 && isNumeric(cell));
  return numeric < 0 ? row.length : numeric;
}

/** The columns whose cells, from left to right, spell a label such as "Oslo 2025". */
function columnsSpelling(label: string, row: string[], from = 0): number[] | undefined {
  for (let at = from; at < row.length; at++) {
    if (label === row[at]) return [at];
    const rest = label.startsWith(`${row[at]} `) && columnsSpelling(label.slice(row[at]!.length + 1), row, at + 1);
    if (rest) return [at, ...rest];
  }
  return undefined;
}

/** With `labelColumns`, a label counts only there, so that another row's value is never taken for it. */
export function matchRows(grid: Grid, place: Settled, labelColumns?: number[]): Match[] {
  const { rows, headStart, bodyStart, delimiter } = grid;
  if ("position" in place) {
    // A file's title is no part of its table.
    const index = (delimiter ? headStart : 0) + place.position - 1;
    return unlabelled(index < rows.length ? index : undefined);
  }
  const distanceOf = labelMatcher(place);
  // A note or a heading across the table is not a row of values.
  const isWide = rows.some((row) => distinct(row) > 1);
  const holdsValues = (at: number): boolean => at >= bodyStart && (!isWide || distinct(rows[at]!) > 1);
  const candidatesIn = (row: string[]): number[][] => {
    const leading = [...row.keys()].slice(0, leadingCount(row));
    const spelt = place.map((spelling) => columnsSpelling(spelling, row) ?? []);
    return [...row.map((_, at) => [at]), ...[...spelt, leading].filter(({ length }) => length > 1)];
  };
  const labelled = rows.flatMap((row, index) => {
    let best: Match | undefined;
    for (const columns of labelColumns ? [labelColumns] : candidatesIn(row)) {
      const label = columns.length > 1 ? joined(columns.map((at) => row[at] ?? "")) : (row[columns[0]!] ?? "");
      // The further right a label stands, the less it names its row.
      const at = columns.length > 1 ? row.length : columns[0]!;
      const distance = distanceOf(label) + at / (at + 100);
      if (distance >= (best?.distance ?? DISTANCE.related)) continue;
      if (distance < DISTANCE.longer || (holdsValues(index) && columns[0]! < leadingCount(row))) {
        best = { index, label, distance, labelColumns: columns };
      }
    }
    return best ?? [];
  });
  return withEnds(place, labelled, () =>
    [...rows.keys()].filter((at) => holdsValues(at) && !TOTAL.test(rows[at]![0]!)),
  );
}

/** `wasHeaded` says that the header was last found at the top of the table. */
export function matchColumns(grid: Grid, row: Match, place: Settled, wasHeaded = false): Match[] {
  const cells = grid.rows[row.index]!;
  if ("position" in place) return unlabelled(place.position <= cells.length ? place.position - 1 : undefined);
  const distanceOf = labelMatcher(place);
  const headed = [
    ...(grid.rows[grid.headStart]!.length > cells.length ? grid.rows[grid.headStart]! : cells).keys(),
  ].flatMap((index) => {
    const headers = headersAt(grid, index);
    const distance = Math.min(...[...headers, joined(headers)].map(distanceOf));
    return distance < DISTANCE.unrelated ? [{ index, label: joined(headers), distance }] : [];
  });
  // A table may start again under a new header, or have notes above its real one.
  const isHeaded = wasHeaded || headed.some(({ distance }) => distance === DISTANCE.same);
  const isHeader = (label: string, at: number): boolean =>
    !row.labelColumns?.includes(at) && distanceOf(label) === DISTANCE.same;
  const headsFigures = (above: string[]): boolean =>
    leadingCount(above) === above.length &&
    !(isNumeric(above[0]!) && isHeader(above[0]!, 0)) &&
    leadingCount(cells) < cells.length;
  const headerRow = grid.rows.findLastIndex(
    (above, at) => at >= grid.bodyStart && at < row.index && above.some(isHeader) && (!isHeaded || headsFigures(above)),
  );
  const repeated = grid.rows[headerRow]?.flatMap((label, index) =>
    isHeader(label, index) ? [{ index, label, distance: 0, headerRow }] : [],
  );
  const start = Math.max(cells.lastIndexOf(row.label), 0) + 1;
  return withEnds(place, repeated ?? headed, () =>
    [...cells.keys()].filter((at) => {
      const header = joined(headersAt(grid, at));
      return at >= start && (cells[at] !== "" || header !== "") && !TOTAL.test(header);
    }),
  );
}

/** From here up, a bare number that is no position is a label, as a year is. */
const MAX_POSITION = 1000;

/** A bare number is a position, unless it is too large for one. `count` is how many rows or columns there are. */
export function settle(place: Place, count: number, wasLabel = false): Settled {
  if (typeof place !== "number") return typeof place === "string" ? [place] : place;
  return !wasLabel && (place <= count || place < MAX_POSITION) ? { position: place } : [String(place)];
}

/** Why a bare number could as well be the label of another row or column than the one at that position. */
export function ambiguityOf(grid: Grid, row: Place, column: Place): string | undefined {
  const { rows, headStart, delimiter } = grid;
  const axes = [
    { axis: "row", place: row, labels: rows.slice(delimiter ? headStart : 0).map((cells) => cells.slice(0, 1)) },
    { axis: "column", place: column, labels: (rows[headStart] ?? []).map((_, at) => headersAt(grid, at)) },
  ];
  const unclear = axes.find(
    ({ place, labels }) =>
      typeof place === "number" &&
      "position" in settle(place, labels.length) &&
      labels.some((texts, at) => at + 1 !== place && texts.some((text) => labelKey(text) === String(place))),
  );
  if (!unclear) return undefined;
  const { axis, place } = unclear;
  return `${axis} ${place} could be a label or a position. Write ${axis}: "${place}" for the label, or ${axis}: { position: ${place} }`;
}
