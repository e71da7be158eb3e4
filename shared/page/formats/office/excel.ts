import { format, isDateFormat } from "numfmt";
import { escapeHtml } from "../../../text/escape.ts";
import { type Element, isElement, rawText } from "../../element.ts";
import type { Archive } from "./archive.ts";
import { attributeOf, cell, childAt, findAll, OFFICE_RULES, omitted, table, tag, toHtml } from "./xml.ts";

export const EXCEL_PART = "xl/workbook.xml";

/** By id, the standard formats that change what a number means. Excel shows these dates in its reader's own order. */
const STANDARD_FORMATS: [RegExp, string][] = [
  [/^9$/, "0%"],
  [/^10$/, "0.00%"],
  [/^(1[4-7]|2[7-9]|3[0-6]|5[0-8])$/, "yyyy-mm-dd"],
  [/^(1[89]|2[01]|4[5-7])$/, "hh:mm:ss"],
  [/^22$/, "yyyy-mm-dd hh:mm"],
];
/** A workbook may count its days from 1904, not from 1900. */
const DAYS_TO_1904 = 1462;
const TEXT_RULES = { ...OFFICE_RULES, rPh: omitted };

/** The country in "[$€-407]" would change the separators. */
const withoutCountry = (pattern = ""): string => pattern.replace(/\[\$([^\]-]*)-[^\]]*]/g, '"$1"');

/** A cell's HTML, as Excel shows it in English. */
async function cellReader(archive: Archive, workbook: Element): Promise<(source: Element) => string> {
  const strings = findAll(await archive.read("xl/sharedStrings.xml"), "si").map((it) => toHtml(it, TEXT_RULES));
  const styles = await archive.read("xl/styles.xml");
  const own = new Map(
    findAll(styles, "numFmt").map((it) => [it.attribute("numFmtId"), withoutCountry(it.attribute("formatCode"))]),
  );
  const patterns = findAll(styles, "cellXfs")
    .flatMap((list) => findAll(list, "xf"))
    .map((style) => style.attribute("numFmtId") ?? "")
    .map((id) => own.get(id) ?? STANDARD_FORMATS.find(([ids]) => ids.test(id))?.[1]);
  const from1904 = /1|true/.test(attributeOf(findAll(workbook, "workbookPr")[0], "date1904") ?? "");
  return (source) => {
    const stored = childAt(source, "v");
    const [kind = "n", value] = [source.attribute("t"), stored && rawText(stored)];
    if (!value) return toHtml(source, TEXT_RULES);
    if (kind === "s") return strings[Number(value)] ?? "";
    if (kind !== "n") return kind === "b" ? (value === "1" ? "TRUE" : "FALSE") : escapeHtml(value);
    const pattern = patterns[Number(source.attribute("s") ?? 0)];
    if (!pattern || /^general$/i.test(pattern)) return String(Number(Number(value).toPrecision(15)));
    const days = from1904 && isDateFormat(pattern) ? DAYS_TO_1904 : 0;
    return escapeHtml(format(pattern, Number(value) + days, { throws: false }));
  };
}

/** The column of a reference such as "AB12", from 1. */
const columnOf = (reference = ""): number =>
  [...(/^[A-Z]{1,3}/.exec(reference)?.[0] ?? "")].reduce(
    (column, letter) => column * 26 + letter.charCodeAt(0) - 64,
    0,
  );

/** By the reference of its first cell, how many columns each merged range covers. */
function spansIn(sheet: Element): Map<string | undefined, number> {
  const ranges = findAll(sheet, "mergeCell").map((range) => range.attribute("ref")?.split(":") ?? []);
  return new Map(ranges.map(([first, last]) => [first, columnOf(last) - columnOf(first) + 1]));
}

function rowToHtml(row: Element, read: (source: Element) => string, spans: ReturnType<typeof spansIn>): string {
  let [html, column, written] = ["", 0, 0];
  for (const source of row.children.filter(isElement)) {
    column = columnOf(source.attribute("r")) || column + 1;
    const text = column > written && read(source);
    if (!text) continue;
    const span = spans.get(source.attribute("r"));
    html += cell("").repeat(column - written - 1) + cell(text, { colspan: span?.toString(), "data-decimal": "." });
    written = column - 1 + (span ?? 1);
  }
  return html && tag("tr", html);
}

export async function excelToHtml(archive: Archive): Promise<string> {
  const workbook = await archive.read(EXCEL_PART);
  const [parts, read] = [await archive.relationsOf(EXCEL_PART), await cellReader(archive, workbook)];
  let html = "";
  for (const entry of findAll(workbook, "sheet")) {
    const sheet = await archive.read(parts.get(attributeOf(entry, "id")) ?? "");
    const spans = spansIn(sheet);
    const rows = findAll(sheet, "row").map((row) => rowToHtml(row, read, spans));
    html += tag("h2", escapeHtml(entry.attribute("name") ?? "")) + table(rows.join(""));
  }
  return html;
}
