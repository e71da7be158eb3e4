import { createHash } from "node:crypto";
import type { CheerioAPI } from "cheerio";
import { type RawPage, readPage } from "../../page/read.ts";
import { decodeText } from "../../text/decode.ts";
import type { WatchDefinition } from "../definition.ts";
import { csvGrid, type Grid, htmlGrid } from "./grid.ts";
import { jsonLines, parseJson } from "./json.ts";
import { readMarkup, tidyLines } from "./lines.ts";
import { parseTree, textOf } from "./tree.ts";

export type Selection = Pick<WatchDefinition, "css" | "ignore" | "values">;

/** A page opened for what a watch wants of it. Each part is there only if the format has it and the watch needs it. */
export interface Document {
  /** What is compared, a line for each block. Undefined if the watch's `css` matches nothing. */
  text: string | undefined;
  /** What patterns are matched against, where that is not `text`. */
  searched?: string;
  language?: string;
  json?: unknown;
  select?(css: string, attribute?: string): string[];
  grids?(table: number | string | undefined): Grid[];
}

function formatOf({ type, body }: RawPage): "pdf" | "html" | "xml" | "text" | "binary" {
  const start = Buffer.from(body.subarray(0, 512)).toString("latin1");
  if (start.startsWith("%PDF-")) return "pdf";
  if (/html/i.test(type) || /^\s*<(!doctype html|html)/i.test(start)) return "html";
  if (/[/+]xml/i.test(type)) return "xml";
  if (/^text\/|json|javascript|csv/i.test(type) || /^(\xff\xfe|\xfe\xff)/.test(start)) return "text";
  return start.includes("\0") || /^(image|audio|video)\//i.test(type) ? "binary" : "text";
}

function tablesOf($: CheerioAPI): NonNullable<Document["grids"]> {
  const made = new Map<object, Grid>();
  return (table) => {
    const all = typeof table === "string" ? $.root().find(table).find("table").addBack("table") : $("table");
    const chosen = typeof table === "number" ? all.eq(table - 1) : all;
    return chosen.toArray().map((node) => made.get(node) ?? made.set(node, htmlGrid(node)).get(node)!);
  };
}

async function openMarkup(markup: string, xml: boolean, { css, ignore, values }: Selection): Promise<Document> {
  // This pass also refuses deep nesting, on which building a tree would stall.
  const whole = readMarkup(markup, xml);
  const wanted = Object.values(values);
  const selectors = [css, ...ignore, ...wanted.flatMap((value) => [value.css, value.table])].filter(
    (selector) => typeof selector === "string",
  );
  if (selectors.length === 0 && wanted.every(({ row }) => row === undefined)) return whole;
  const $ = await parseTree(markup, xml, selectors);
  const find = (selector: string): ReturnType<CheerioAPI> => $.root().find(selector);
  // Emptied rather than removed, so that selectors which count siblings still hold.
  for (const ignored of ignore.map(find)) ignored.empty();
  const region = (css ? find(css) : $.root()).toArray();
  const narrowed = (): string | undefined => (region.length > 0 ? textOf(region, xml) : undefined);
  return {
    text: css || ignore.length > 0 ? narrowed() : whole.text,
    language: whole.language,
    select: (selector, attribute) =>
      find(selector)
        .toArray()
        .flatMap((node) => (attribute ? ($(node).attr(attribute)?.trim() ?? []) : textOf([node], xml))),
    grids: tablesOf($),
  };
}

async function openText(source: string, { css, values }: Selection): Promise<Document> {
  const lines = tidyLines(source);
  const json = /^\s*[[{]/.test(source) ? parseJson(source) : undefined;
  if (css) return { text: undefined };
  if (json !== undefined) return { text: jsonLines(json).join("\n"), searched: lines, json };
  if (Object.values(values).every(({ row }) => row === undefined)) return { text: lines };
  const grid = await csvGrid(source);
  // Semicolons separate the cells where the comma is taken for decimals.
  const decimalCommas = grid.rows.some((row) => row.some((cell) => /\d,\d{1,2}(?![\d,.])/.test(cell)));
  return { text: lines, language: decimalCommas ? "de" : undefined, grids: () => [grid] };
}

/** Throws a `Refusal` for a document that cannot be read. */
export async function openDocument(page: RawPage, selection: Selection): Promise<Document> {
  const format = formatOf(page);
  if (format === "pdf") {
    const { blocks } = await readPage({ ...page, type: "application/pdf" });
    return { text: blocks.map(({ text }) => text).join("\n") };
  }
  if (format === "binary") {
    return {
      text: `A file of ${page.body.length} bytes, SHA-256 ${createHash("sha256").update(page.body).digest("hex")}`,
    };
  }
  const source = decodeText(page.body, page.type);
  // Many an API calls its JSON HTML.
  const wantsJson = Object.values(selection.values).some(({ json }) => json);
  const isText = format === "text" || (wantsJson && /^\s*[[{]/.test(source));
  return isText ? openText(source, selection) : openMarkup(source, format === "xml", selection);
}
