import type { Document } from "../../../page/document.ts";
import type { Element } from "../../../page/element.ts";
import { Refusal } from "../../../text/refusal.ts";
import type { ValueDefinition } from "../../definition.ts";
import { htmlGrids } from "../../read/grid.ts";
import { wordsOf } from "../../read/select.ts";
import { linesOf, viewOf } from "../../read/view.ts";
import { ALL, KIND, PATH, readPreview } from "../preview.ts";
import { cellAt, placesOf } from "./cell.ts";
import { CARET, END, patternFor, START } from "./pattern.ts";
import type { Picked, PickRequest } from "./schema.ts";
import { selectorFor } from "./selector.ts";
import { selectorForSiblings } from "./siblings.ts";

const PICKED = "data-vortal-picked";

/** Puts the caret after `count` characters other than spaces, and gives how many of them the element lacks. */
function markClick({ children }: Element, count: number): number {
  let left = count;
  for (const [at, child] of children.entries()) {
    if (left < 0) break;
    if (typeof child !== "string") left = markClick(child, left);
    else children[at] = child.replace(/\S/g, (character) => (left-- === 0 ? CARET + character : character));
  }
  return left;
}

function enclosing(element: Element | undefined, names: RegExp): Element | undefined {
  return !element || names.test(element.name) ? element : enclosing(element.parent, names);
}

/** One word, so that a rule can name it without quotes. */
const nameOf = (...labels: unknown[]): string =>
  (
    labels
      .filter((label) => typeof label === "string" && label !== "first")
      .join(" ")
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{N}]*/gu) ?? ["value"]
  )
    .slice(0, 4)
    .join("_")
    .slice(0, 40);

function pickCell(document: Document, target: Element): Picked | undefined {
  const cell = enclosing(target, /^t[dh]$/);
  const table = enclosing(cell, /^table$/);
  const grids = htmlGrids(document)();
  const grid = grids.find(({ elements }) => elements.some((cells) => cell && cells.includes(cell)));
  if (!cell || !table || !grid || wordsOf(cell) !== wordsOf(target) || !wordsOf(cell)) return undefined;
  const { row, column } = placesOf(grid, cell);
  const isAmongOthers = grids.some((other) => other !== grid && cellAt([other], row, column));
  const within = isAmongOthers ? selectorFor(document, table, "read") : undefined;
  const source: ValueDefinition = { row, column: column === "first" ? undefined : column, table: within?.selector };
  const places = { row: typeof row !== "string", column: typeof column !== "string", table: within?.isByPosition };
  const byPosition = (["row", "column", "table"] as const).filter((place) => places[place]);
  return { name: nameOf(row, column), source, byPosition };
}

/** In a preview of JSON or XML, by the path that the nearest element carries. */
function pickByPath(document: Document, target: Element, as: PickRequest["as"], language: "json" | "xpath"): Picked {
  if (as === "pattern" || (as === "ignore" && language === "json"))
    throw new Refusal("In this kind of file, pick a value, a region or items.");
  const attribute = as === "items" ? ALL : PATH;
  let element: Element | undefined = target;
  while (element && element.attribute(attribute) === undefined) element = element.parent;
  if (!element) throw new Refusal(as === "items" ? "That is not part of a list." : "Pick one of the fields.");
  const path = element.attribute(attribute)!;
  const name = nameOf(/([\p{L}_][\p{L}\p{N}_]*)(?:\[\d+\]|"\])*$/u.exec(path)?.[1]);
  const count = as === "items" ? document.elements.filter((it) => it.attribute(ALL) === path).length : undefined;
  return { name, source: path ? { [language]: path } : {}, count, byPosition: /\[\d+\]/.test(path) ? ["element"] : [] };
}

/** What a click in the copy of a page means, in the settings that a watch reads by. */
export async function pick({ html, as, css, ignore }: PickRequest): Promise<Picked> {
  const document = await readPreview(html);
  const target = document.elements.find((element) => element.attribute(PICKED) !== undefined);
  if (!target) throw new Refusal(`No element of the page has the attribute ${PICKED}.`);
  const kind = document.elements.map((element) => element.attribute(KIND)).find(Boolean);
  if (kind === "json" || kind === "xpath") return pickByPath(document, target, as, kind);
  if (kind === "table") {
    const cell = as === "value" && pickCell(document, target);
    if (!cell) throw new Refusal("In a table file, pick a cell as a value. With none, every row is watched.");
    return cell;
  }
  if (kind === "text" && as !== "value" && as !== "pattern")
    throw new Refusal("Plain text has no parts. Pick a value or a pattern, or name lines to ignore.");
  if (as === "items") {
    const { selector, count, isByPosition } = selectorForSiblings(document, target);
    return { name: "items", source: { css: selector }, count, byPosition: isByPosition ? ["element"] : [] };
  }
  if (as === "pattern" || kind === "text") {
    if (!wordsOf(target)) throw new Refusal("A pattern reads text, and that part has none.");
    const view = await viewOf(document, { css, ignore, values: {} });
    markClick(target, Number(target.attribute(PICKED)));
    target.children.unshift(START);
    target.children.push(END);
    const { pattern, isByPosition } = patternFor(linesOf(view).text);
    return { name: as === "pattern" ? "1" : "value", source: { pattern }, byPosition: isByPosition ? ["match"] : [] };
  }
  const cell = as === "value" && pickCell(document, target);
  if (cell) return cell;
  const { selector, isByPosition } = selectorFor(document, target, as === "ignore" ? "ignore" : "read");
  const name = nameOf(
    target.attribute("id") || target.attribute("class")?.split(" ")[0] || /"(.*?)"/.exec(selector)?.[1],
  );
  return { name, source: { css: selector }, byPosition: isByPosition ? ["element"] : [] };
}
