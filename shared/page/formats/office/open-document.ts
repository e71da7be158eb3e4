import { escapeHtml } from "../../../text/escape.ts";
import type { Element } from "../../element.ts";
import { type Archive, inflatesTooFar, MAX_INFLATED_BYTES } from "./archive.ts";
import { attributeOf, cell, omitted, type Rules, table, tag, toHtml } from "./xml.ts";

export const OPEN_DOCUMENT_PART = "content.xml";

/** A sheet repeats its last empty cell and row to its very edge. Past this many, a gap only ends what came before it. */
const WIDEST_GAP = 256;
const EMPTY_CELL = cell("");

function repeated(html: string, count = "1"): string {
  const times = Math.max(Number.parseInt(count, 10) || 1, 1);
  if (html === EMPTY_CELL) return html.repeat(Math.min(times, WIDEST_GAP));
  if (html.length * times > MAX_INFLATED_BYTES) throw inflatesTooFar();
  return html.repeat(times);
}

/** Numbers are written as their author's country does. Where that leaves doubt, as in "1.234", the value settles it. */
function decimalMarkOf(source: Element, html: string): string | undefined {
  const [value, mark] = [attributeOf(source, "value"), /\d([.,])\d{3}(?!\d)/.exec(html)?.[1]];
  if (!value || !mark) return undefined;
  const size = Math.abs(Number(value)) * (html.includes("%") ? 100 : 1);
  return size < 1000 ? mark : mark === "." ? "," : ".";
}

const RULES: Rules = {
  p: (_, inner) => tag("p", inner()),
  h: (heading, inner) => tag(`h${/^[1-6]$/.exec(attributeOf(heading, "outline-level") ?? "")?.[0] ?? 2}`, inner()),
  a: (link, inner) => tag("a", inner(), { href: attributeOf(link, "href") }),
  s: () => " ",
  tab: () => " ",
  "line-break": () => "<br>",
  "note-body": (_, inner) => ` (${inner().replace(/<\/?p>/g, "")})`,
  page: (_, inner) => tag("section", inner()),
  frame: (frame, inner) =>
    attributeOf(frame, "class") === "title" ? tag("h2", inner().replace(/<\/?(p|br)>/g, " ")) : inner(),
  table(source, inner) {
    const isSheet = source.parent!.name.endsWith("spreadsheet");
    return (isSheet ? tag("h2", escapeHtml(attributeOf(source, "name") ?? "")) : "") + table(inner());
  },
  "table-row"(row, inner) {
    let cells = inner().trim();
    while (cells.endsWith(EMPTY_CELL)) cells = cells.slice(0, -EMPTY_CELL.length);
    return cells && repeated(tag("tr", cells), attributeOf(row, "number-rows-repeated"));
  },
  "table-cell"(source, inner) {
    const html = inner();
    const [colspan, rowspan] = ["columns", "rows"].map((way) => attributeOf(source, `number-${way}-spanned`));
    const written = cell(html, { colspan, rowspan, "data-decimal": decimalMarkOf(source, html) });
    return repeated(written, attributeOf(source, "number-columns-repeated"));
  },
  ...Object.fromEntries(
    "covered-table-cell annotation tracked-changes note-citation notes automatic-styles binary-data ruby-text"
      .split(" ")
      .map((name) => [name, omitted]),
  ),
};

/** Texts, spreadsheets and presentations alike. */
export const openDocumentToHtml = async (archive: Archive): Promise<string> =>
  toHtml(await archive.read(OPEN_DOCUMENT_PART), RULES);
