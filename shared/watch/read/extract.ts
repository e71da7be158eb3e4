import { hash } from "node:crypto";
import type { Document } from "../../page/document.ts";
import { startsAsFeed } from "../../page/feed.ts";
import { textOf } from "../../page/layout.ts";
import { metadataOf } from "../../page/metadata.ts";
import { formatOf, type RawPage, readDocument } from "../../page/read.ts";
import type { Match } from "../../page/xpath.ts";
import { type DecimalMark, decimalMarkOf } from "../../text/number.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ValueDefinition } from "../definition.ts";
import type { KnownItem } from "../items/identity.ts";
import { takesFeeds } from "../items/read.ts";
import { type CellLocator, locateCell } from "./cell.ts";
import type { Lines } from "./filters.ts";
import { jsonLines, selectJson } from "./json.ts";
import { compilePattern } from "./pattern.ts";
import { isXPath } from "./select.ts";
import { textsOf, type Wanted } from "./texts.ts";
import { decimal, readValue, type Value } from "./value.ts";
import { usesXPath, type View, viewOf } from "./view.ts";

/** The name under which a fault of the text itself is listed. No value can have it. */
export const TEXT = "";

/** What a watch finds in one copy of its page. */
export interface Extraction extends Lines {
  /** Present if the page is read as a list. The text is then that of its items. */
  items?: KnownItem[];
  values: Record<string, Value>;
  /** Why each of the others was not found. */
  faults: Record<string, string>;
  locators: Record<string, CellLocator>;
}

type Found = { text: string; number?: string; decimal?: DecimalMark; locator?: CellLocator } | { fault: string };

/** A file that is not text is watched by its digest. Throws a `Refusal` for a document that cannot be read. */
export function openDocument(page: RawPage, wanted: Wanted): Promise<Document> {
  const { css, ignore, values, items, encoding } = wanted;
  const raw = { ...page, encoding };
  // Many a feed is served as HTML or as plain text.
  const mayBeFeed = (takesFeeds(wanted) && Object.keys(values).length === 0) || usesXPath(wanted);
  if (mayBeFeed && startsAsFeed(page.body)) raw.type = page.type.replace(/^[^;]*/, "application/xml");
  if (!formatOf(raw)) {
    const digest = `A file of ${page.body.length} bytes, SHA-256 ${hash("sha256", page.body)}`;
    return readDocument({ url: page.url, type: "text/plain", body: Buffer.from(digest) });
  }
  const selectors = [
    css,
    ...ignore.filter((it) => !isXPath(it)),
    ...Object.values(values).flatMap((value) => [value.css, value.table]),
    ...(items !== false && items?.css ? Object.values(items) : []),
    // An XPath counts on the elements that a browser adds, as this selector does.
    usesXPath(wanted) && "html",
  ];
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
  const { css, attribute, xpath, row, column = "first", json } = wanted;
  if (json) return findJson(view.json, json);
  if (row !== undefined) return locateCell(await view.grids(wanted), row, column, last);
  if (!css && !xpath) return { text };
  const matches = xpath
    ? view.selectByXPath(xpath)
    : view.select(css!).flatMap((element): Match | [] => {
        const text = attribute && element.attribute(attribute);
        return attribute && text === undefined ? [] : { element, text, isAttribute: Boolean(attribute) };
      });
  const texts = matches.map(({ element, text }) => text?.trim() ?? textOf(element, view.ignored));
  if (texts.length === 0) return { fault: `nothing matches ${css ?? xpath}${attribute ? ` with ${attribute}` : ""}` };
  // Attributes are written for programs, in no language.
  const decimal = matches[0]!.isAttribute ? "." : undefined;
  return { text: [...new Set(xpath ? texts.filter(Boolean) : texts)].join("\n"), decimal };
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
  const view = await viewOf(document, wanted);
  const { watched, searched, fault } = await textsOf(view, wanted, withText);
  const { values, faults, locators }: Omit<Extraction, "text"> = { values: {}, faults: {}, locators: {} };
  const hasValues = wanted.pattern || Object.keys(wanted.values).length > 0;
  const language = hasValues ? metadataOf(document).language : undefined;
  const mark = (own?: DecimalMark): DecimalMark | undefined => wanted.decimal ?? own ?? decimalMarkOf(language);
  if (fault) faults[TEXT] = fault;
  if (wanted.pattern) {
    const pattern = await compilePattern(wanted.pattern);
    const groups = pattern.match(searched);
    for (const [name, group] of pattern.groups) {
      if (groups) values[name] = readValue(groups[group]!, mark());
      else faults[name] = faults[TEXT] ?? "the pattern does not match";
    }
  }
  for (const [name, value] of Object.entries(wanted.values)) {
    const found = await findValue(view, searched, value, last[name]);
    if ("fault" in found) faults[name] = `${name}: ${found.fault}`;
    else {
      values[name] = found.number
        ? { text: found.text, number: found.number }
        : readValue(found.text, mark(found.decimal));
      if (found.locator) locators[name] = found.locator;
    }
  }
  return { ...watched, values, faults, locators };
}

/** Why each value's bare number could be a label as well as a position. */
export async function ambiguitiesIn(page: RawPage, wanted: Wanted): Promise<string[]> {
  const view = await viewOf(await openDocument(page, wanted), wanted);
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
