import type { Element } from "../../../page/element.ts";
import type { Place } from "../../definition.ts";
import { locateCell } from "../../read/cell.ts";
import { type Grid, headersAt, joined } from "../../read/grid.ts";
import { isNumeric } from "../../read/labels.ts";

const MAX_LABEL = 120;
const MAX_LABEL_CELLS = 3;

const TIME = /\d:\d\d|\d ?[ap]\.?m\b|\bago$/i;
const YEAR = /^(19|20)\d\d$/;
/** Headers of columns that name their rows with numbers, and of those that hold what is watched for changing. */
const NAMING = /\b(id|code|no|nr|number|sku|year|week|flight|train|route|line|name)\b/i;
const CHANGING =
  /\b(status|state|conditions?|weather|forecast|outlook|remarks?|notes?|comments?|trend|availability|stock level|updated|price|rate|bid|ask|low|high|min|max|last|volume|count|total|change|amount|quantity|value|rank|pos|position)\b|^#$/i;

/** Whether the first rows label the columns: they say so, or their words or years stand above figures. */
function hasHeader({ rows, headStart, bodyStart, isHeadMarked }: Grid): boolean {
  const [head, body] = [rows[headStart]!, rows.slice(bodyStart)];
  if (isHeadMarked || head[0] === "") return true;
  if (head.slice(1).some(isNumeric)) return head.length > 2 && head.slice(1).every((text) => YEAR.test(text));
  const holdsFigures = (at: number): boolean => body.filter((row) => isNumeric(row[at] ?? "")).length > body.length / 2;
  return head.some((text, at) => holdsFigures(at) || (at > 0 && CHANGING.test(text)));
}

/** How well a column names the rows, best first. A measurement or a status names none, since it changes. */
const FITNESS = { nameBefore: 0, nameAfter: 1, timeOrNumber: 2, none: 3 };

function fitnessOf(texts: string[], header: string, column: number, picked: number): number {
  const mostly = (test: (text: string) => boolean): boolean => texts.filter(test).length > texts.length / 2;
  const isNaming = NAMING.test(header) && !CHANGING.test(header.replace(/^last name$/i, ""));
  if (CHANGING.test(header) && !isNaming && column > 0) return FITNESS.none;
  const isWords = mostly(
    (text) => /\p{L}/u.test(text) && !TIME.test(text) && (!isNumeric(text) || (column === 0 && /^\p{L}/u.test(text))),
  );
  const isRank = texts.every((text, at) => Number.parseInt(text, 10) === at + 1);
  const isCode = mostly((text) => YEAR.test(text) || (column === 0 && /^\d{4,}$|^\d{4}-\d\d/.test(text)));
  if (CHANGING.test(header) && !isNaming) return isWords || isRank ? FITNESS.timeOrNumber : FITNESS.none;
  if (isWords || (!isRank && (isNaming || isCode))) return column < picked ? FITNESS.nameBefore : FITNESS.nameAfter;
  return column < picked && !mostly((text) => /\p{Sc}|%|^[-+]?\d+[.,]\d+$/u.test(text))
    ? FITNESS.timeOrNumber
    : FITNESS.none;
}

/** The fewest cells of a row that tell it from every other, or undefined if none do. */
function rowLabelOf(grid: Grid, row: number, picked: number, isHeaded: boolean): string | undefined {
  const cells = grid.rows[row]!;
  const body = grid.rows.slice(isHeaded ? grid.bodyStart : grid.headStart).filter((other) => new Set(other).size > 1);
  const candidates = [...cells.keys()]
    .filter(
      (at) => cells[at] && cells[at].length <= MAX_LABEL && grid.elements[row]![at] !== grid.elements[row]![picked],
    )
    .map((at) => {
      const texts = body.map((other) => other[at] ?? "").filter(Boolean);
      return { at, fitness: fitnessOf(texts, isHeaded ? joined(headersAt(grid, at)) : "", at, picked) };
    })
    .filter(({ fitness }) => fitness !== FITNESS.none)
    .sort((a, b) => a.fitness - b.fitness);
  const labelOf = (columns: number[], of: string[]): string => joined(columns.map((at) => of[at] ?? ""));
  const kinds = (columns: number[]): number => new Set(body.map((other) => labelOf(columns, other))).size;
  const isOwn = (columns: number[]): boolean =>
    columns.length > 0 && body.every((other) => other === cells || labelOf(columns, other) !== labelOf(columns, cells));
  let chosen: number[] = [];
  for (const { at, fitness } of candidates) {
    // Where other rows need a second name, this one may come to.
    if (chosen.length === MAX_LABEL_CELLS || (isOwn(chosen) && fitness !== FITNESS.nameBefore)) break;
    const more = [...chosen, at].sort((a, b) => a - b);
    if (kinds(more) > kinds(chosen) || (chosen.length === 0 && isOwn(more))) chosen = more;
  }
  return isOwn(chosen) ? labelOf(chosen, cells) : undefined;
}

/** A cell by what identifies its row and its column, and by position where nothing does. */
export function placesOf(grid: Grid, cell: Element): { row: Place; column: Place } {
  const top = grid.elements.findIndex((cells) => cells.includes(cell));
  const left = grid.elements[top]!.indexOf(cell);
  const isHeaded = hasHeader(grid) && top >= grid.bodyStart;
  const label = rowLabelOf(grid, top, left, isHeaded);
  const header = isHeaded ? joined(headersAt(grid, left)) : "";
  const isPair = label && grid.rows.every(({ length }) => length <= 2);
  const rows: Place[] = [...(label ? [label] : []), { position: top + 1 }];
  const columns: Place[] = [
    ...(header && header.length <= MAX_LABEL ? [header] : []),
    ...(isPair ? ["first"] : []),
    { position: left + 1 },
  ];
  const choices = rows.flatMap((row) => columns.map((column) => ({ row, column })));
  return choices.find(({ row, column }) => cellAt([grid], row, column) === cell) ?? choices.at(-1)!;
}

/** The element that a watch would read. */
export function cellAt(grids: Grid[], row: Place, column: Place): Element | undefined {
  const found = locateCell(grids, row, column);
  return "fault" in found ? undefined : found.grid.elements[found.row]![found.locator.column];
}
