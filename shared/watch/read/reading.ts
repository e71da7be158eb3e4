import type { RawPage } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import { type DecimalMark, decimalMarkOf } from "../../text/number.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ValueDefinition, WatchDefinition } from "../definition.ts";
import { type Bearings, locateCell } from "./cell.ts";
import { type Document, openDocument, type Selection } from "./document.ts";
import { jsonLines, selectJson } from "./json.ts";
import { compilePattern } from "./pattern.ts";
import { decimal, readValue, type Value } from "./value.ts";

/** The name under which a fault of the text itself is listed. No value can have it. */
export const TEXT = "";

/** What a watch finds in one copy of its page. */
export interface Reading {
  at: number;
  text: string;
  values: Record<string, Value>;
  /** Why each of the others was not found. */
  faults: Record<string, string>;
  bearings: Record<string, Bearings>;
}

export interface ReadingRequest {
  page: RawPage;
  at: number;
  wanted: Selection & Pick<WatchDefinition, "pattern" | "decimal">;
  /** The names of all its values and groups. */
  names: string[];
  bearings?: Record<string, Bearings>;
}

type Found = { text: string; number?: string; bearings?: Bearings } | { fault: string };

function findJson({ json: root }: Document, path: string): Found {
  if (root === undefined) return { fault: "the answer is not JSON" };
  const nodes = selectJson(root, path);
  if (nodes.length === 0) return { fault: `nothing is at ${path}` };
  const number = nodes.length === 1 && typeof nodes[0] === "number" ? decimal(nodes[0]).toFixed() : undefined;
  return { text: number ?? nodes.flatMap((node) => jsonLines(node)).join("\n"), number };
}

function findSource(document: Document, wanted: ValueDefinition, last: Bearings | undefined): Found {
  const { css, attribute, row, column = "first", table, json } = wanted;
  if (json) return findJson(document, json);
  if (row !== undefined) return locateCell(document.grids?.(table) ?? [], row, column, last);
  if (!css) return { text: document.searched ?? document.text ?? "" };
  const texts = document.select?.(css, attribute) ?? [];
  if (texts.length === 0) return { fault: `nothing matches ${css}${attribute ? ` with ${attribute}` : ""}` };
  return { text: [...new Set(texts)].join("\n") };
}

async function findValue(document: Document, wanted: ValueDefinition, last: Bearings | undefined): Promise<Found> {
  const source = findSource(document, wanted, last);
  if (!wanted.pattern || "fault" in source) return source;
  const groups = (await compilePattern(wanted.pattern)).match(source.text);
  return groups
    ? { text: groups[1] ?? groups[0]!, bearings: source.bearings }
    : { fault: "its pattern does not match" };
}

async function read({ page, at, wanted, bearings = {} }: ReadingRequest): Promise<Reading> {
  const document = await openDocument(page, wanted);
  const reading: Reading = { at, text: document.text ?? "", values: {}, faults: {}, bearings: {} };
  const mark = (): DecimalMark | undefined => wanted.decimal ?? decimalMarkOf(document.language);
  if (document.text === undefined) reading.faults[TEXT] = `nothing matches ${wanted.css}`;
  else if (!document.text && !wanted.css)
    reading.faults[TEXT] = "the page has no text; if it needs scripts, set browser: true";
  if (wanted.pattern) {
    const pattern = await compilePattern(wanted.pattern);
    const groups = pattern.match(document.searched ?? reading.text);
    for (const [name, group] of pattern.groups) {
      if (groups) reading.values[name] = readValue(groups[group]!, mark());
      else reading.faults[name] = reading.faults[TEXT] ?? "the pattern does not match";
    }
  }
  for (const [name, value] of Object.entries(wanted.values)) {
    const found = await findValue(document, value, bearings[name]);
    if ("fault" in found) reading.faults[name] = `${name}: ${found.fault}`;
    else {
      const { text, number } = found;
      // Attributes are written for programs, in no language.
      reading.values[name] = number ? { text, number } : readValue(text, value.attribute ? wanted.decimal : mark());
      if (found.bearings) reading.bearings[name] = found.bearings;
    }
  }
  return reading;
}

/** A document that cannot be read at all gives a reading in which everything has that fault. */
export const readingStep: Step<ReadingRequest, Reading> = {
  name: "watch.read",
  run: (request) =>
    read(request).catch((error: unknown) => {
      // JSON nested deeper than the stack is the page's fault, too.
      if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
      const faults = [TEXT, ...request.names].map((name) => [name, `the page cannot be read: ${error.message}`]);
      return { at: request.at, text: "", values: {}, faults: Object.fromEntries(faults), bearings: {} };
    }),
};
