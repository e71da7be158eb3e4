import { attachment } from "./attachment.ts";
import { printable } from "./escape.ts";

export type Cell = string | number | boolean | null | undefined;

const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** A spreadsheet would run these as formulas, also after a semicolon where that is its separator. */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

function cellOf(value: Cell): string {
  // First, or a control character could hide a formula from the guard.
  const text = printable(String(value ?? ""));
  const inert = PLAIN_NUMBER.test(text) ? text : text.replace(FORMULA_START, "$1'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** RFC 4180 text whose cells stay text in a spreadsheet. Plain numbers stay numbers. */
export function toCsv(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("");
}

/** The rows as a download. Without the byte-order mark, Excel would not take them for UTF-8. */
export function csvResponse(rows: Cell[][], name: string): Response {
  return new Response(`\ufeff${toCsv(rows)}`, {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": attachment(`${name}.csv`),
      "cache-control": "no-store",
    },
  });
}
