import { hash } from "node:crypto";
import type { Document } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import { textOf } from "../../page/layout.ts";
import { metadataOf } from "../../page/metadata.ts";
import { formatOf, type RawPage, readDocument } from "../../page/read.ts";
import { type DecimalMark, decimalMarkOf } from "../../text/number.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ValueDefinition, WatchDefinition } from "../definition.ts";
import { type CellLocator, locateCell } from "./cell.ts";
import { jsonLines, selectJson } from "./json.ts";
import { compilePattern } from "./pattern.ts";
import { decimal, readValue, type Value } from "./value.ts";
import { linesOf, type View, viewOf } from "./view.ts";

/** The name under which a fault of the text itself is listed. No value can have it. */
export const TEXT = "";

/** The settings that say what a watch reads. */
export type Wanted = Pick<WatchDefinition, "css" | "ignore" | "values" | "pattern" | "decimal" | "encoding">;

/** What a watch finds in one copy of its page. */
export interface Extraction {
  text: string;
  /** The block that holds each line of the text. */
  elements?: Element[];
  values: Record<string, Value>;
  /** Why each of the others was not found. */
  faults: Record<string, string>;
  locators: Record<string, CellLocator>;
}

type Found = { text: string; number?: string; decimal?: DecimalMark; locator?: CellLocator } | { fault: string };

/** A file that is not text is watched by its digest. Throws a `Refusal` for a document that cannot be read. */
export function openDocument(page: RawPage, { css, ignore, values, encoding }: Wanted): Promise<Document> {
  const raw = { ...page, encoding };
  if (!formatOf(raw)) {
    const digest = `A file of ${page.body.length} bytes, SHA-256 ${hash("sha256", page.body)}`;
    return readDocument({ url: page.url, type: "text/plain", body: Buffer.from(digest) });
  }
  const selectors = [css, ...ignore, ...Object.values(values).flatMap((value) => [value.css, value.table])];
  return readDocument(raw, { selectors: selectors.filter((selector) => typeof selector === "string") });
}

async function findJson(root: unknown, path: string): Promise<Found> {
  if (root === undefined) return { fault: "the answer is not JSON" };
  const nodes = await selectJson(root, path);
  if (nodes.length === 0) return { fault: `nothing is at ${path}` };
  const number = nodes.length === 1 && typeof nodes[0] === "number" ? decimal(nodes[0]).toFixed() : undefined;
  return { text: number ?? nodes.flatMap((node) => jsonLines(node)).join("\n"), number };
}

async function findSource(
  view: View,
  text: string,
  wanted: ValueDefinition,
  last: CellLocator | undefined,
): Promise<Found> {
  const { css, attribute, row, column = "first", json } = wanted;
  if (json) return findJson(view.json, json);
  if (row !== undefined) return locateCell(await view.grids(wanted), row, column, last);
  if (!css) return { text };
  const texts = view
    .select(css)
    .flatMap((element) =>
      attribute
        ? (element.attribute(attribute)?.trim() ?? [])
        : view.ignored.has(element)
          ? ""
          : textOf(element, view.ignored),
    );
  if (texts.length === 0) return { fault: `nothing matches ${css}${attribute ? ` with ${attribute}` : ""}` };
  // Attributes are written for programs, in no language.
  return { text: [...new Set(texts)].join("\n"), decimal: attribute ? "." : undefined };
}

async function findValue(
  view: View,
  text: string,
  wanted: ValueDefinition,
  last: CellLocator | undefined,
): Promise<Found> {
  const source = await findSource(view, text, wanted, last).catch((error: unknown) => {
    if (error instanceof Refusal) return { fault: `the page cannot be read: ${error.message}` };
    throw error;
  });
  if (!wanted.pattern || "fault" in source) return source;
  const groups = (await compilePattern(wanted.pattern)).match(source.text);
  return groups
    ? { ...source, text: groups[1] ?? groups[0]!, number: undefined }
    : { fault: "its pattern does not match" };
}

/** Whether a pattern is matched against the page's text, for want of a selector, a cell or a path. */
const searchesText = ({ pattern, values }: Wanted): boolean =>
  Boolean(pattern) || Object.values(values).some(({ css, row, json }) => !css && !json && row === undefined);

/**
 * `last` holds where each cell was found before. Without `withText`, the text is left empty unless a value needs it.
 * Throws a `Refusal` for a document that cannot be read.
 */
export async function extract(
  document: Document,
  wanted: Wanted,
  last: Record<string, CellLocator> = {},
  withText = true,
): Promise<Extraction> {
  const view = viewOf(document, wanted);
  const needsText = withText || searchesText(wanted);
  const lines = needsText ? linesOf(view) : { text: "", elements: [] };
  // Patterns are matched against JSON as it is written, and it is compared field by field.
  const { text, elements } = view.json === undefined || wanted.css ? lines : { text: jsonLines(view.json).join("\n") };
  const { values, faults, locators }: Omit<Extraction, "text"> = { values: {}, faults: {}, locators: {} };
  const hasValues = wanted.pattern || Object.keys(wanted.values).length > 0;
  const language = hasValues ? metadataOf(document).language : undefined;
  const mark = (own?: DecimalMark): DecimalMark | undefined => wanted.decimal ?? own ?? decimalMarkOf(language);
  if (view.regions.length === 0) faults[TEXT] = `nothing matches ${wanted.css}`;
  else if (needsText && !text && !wanted.css)
    faults[TEXT] = "the page has no text; if it needs scripts, set render: always";
  if (wanted.pattern) {
    const pattern = await compilePattern(wanted.pattern);
    const groups = pattern.match(lines.text);
    for (const [name, group] of pattern.groups) {
      if (groups) values[name] = readValue(groups[group]!, mark());
      else faults[name] = faults[TEXT] ?? "the pattern does not match";
    }
  }
  for (const [name, value] of Object.entries(wanted.values)) {
    const found = await findValue(view, lines.text, value, last[name]);
    if ("fault" in found) faults[name] = `${name}: ${found.fault}`;
    else {
      values[name] = found.number
        ? { text: found.text, number: found.number }
        : readValue(found.text, mark(found.decimal));
      if (found.locator) locators[name] = found.locator;
    }
  }
  return { text, elements, values, faults, locators };
}

/** Why each value's bare number could be a label as well as a position. */
export async function ambiguitiesIn(page: RawPage, wanted: Wanted): Promise<string[]> {
  const view = viewOf(await openDocument(page, wanted), wanted);
  const reasons: string[] = [];
  for (const [name, { row, column = "first", ...where }] of Object.entries(wanted.values)) {
    const found = locateCell(await view.grids(where), row!, column);
    if ("fault" in found && found.isAmbiguous) reasons.push(`${name}: ${found.fault}`);
  }
  return reasons;
}

/** What a document that cannot be read gives: the text and each of the `names` have that fault. */
export function unreadable(names: string[], reason: string): Extraction {
  const faults = [TEXT, ...names].map((name) => [name, `the page cannot be read: ${reason}`]);
  return { text: "", values: {}, faults: Object.fromEntries(faults), locators: {} };
}
