import { Refusal } from "../text/refusal.ts";
import { type Element, isElement } from "./element.ts";
import { textOf } from "./layout.ts";

export interface Row {
  element: Element;
  inHead: boolean;
  /** A cell that spans several places stands in each. */
  cells: (Element | undefined)[];
}

/** A table as a grid of its visible cells, with its rows in the order in which they are shown. */
export interface Table {
  element: Element;
  caption: string;
  rows: Row[];
}

const MAX_CELLS = 1_000_000;
/** As in browsers. */
const MAX_COLSPAN = 1000;

/** The nearest visible descendants with one of these names, looking through wrappers but not into a nested table. */
function inside(parent: Element, ...names: string[]): Element[] {
  const found: Element[] = [];
  for (let at = parent.index + 1; at < parent.endIndex; ) {
    const element = parent.elements[at]!;
    const isSeen = !element.hidden && element.tag.kind !== "unseen";
    const isWanted = isSeen && names.includes(element.name);
    if (isWanted) found.push(element);
    at = isWanted || !isSeen || element.name === "table" ? element.endIndex : at + 1;
  }
  return found;
}

/** On one line. A cell that holds a table is layout, and that table is read on its own. */
export function cellText(cell: Element, omit?: ReadonlySet<Element>): string {
  const holdsTable = cell.children.some(isElement) && inside(cell, "table").length > 0;
  return holdsTable ? "" : textOf(cell, omit).replaceAll("\n", " ");
}

const spanOf = (cell: Element, name: string): number =>
  Math.max(Number.parseInt(cell.attribute(name) ?? "", 10) || 1, 1);

/** Throws a `Refusal` for one past the limit. */
export function tableOf(element: Element): Table {
  const parts = inside(element, "thead", "tbody", "tfoot", "tr");
  const named = (name: string): Element[] => parts.filter((part) => part.name === name);
  const groups = (name: string): Element[][] => named(name).map((group) => inside(group, "tr"));
  const head = groups("thead").flat();
  let size = 0;
  const rows = [head, named("tr"), ...groups("tbody"), ...groups("tfoot")].flatMap((group) => {
    const made = group.map((row): Row => ({ element: row, inHead: group === head, cells: [] }));
    for (const [top, row] of made.entries()) {
      let left = 0;
      for (const cell of inside(row.element, "td", "th")) {
        while (row.cells[left]) left++;
        const across = Math.min(spanOf(cell, "colspan"), MAX_COLSPAN);
        const covered = made.slice(top, cell.attribute("rowspan") === "0" ? undefined : top + spanOf(cell, "rowspan"));
        size += across * covered.length;
        if (size > MAX_CELLS) throw new Refusal(`a table has more than ${MAX_CELLS} cells`, "too-large");
        for (const { cells } of covered) for (let at = left; at < left + across; at++) cells[at] = cell;
        left += across;
      }
    }
    return made;
  });
  return {
    element,
    caption: inside(element, "caption")
      .map((it) => cellText(it))
      .join(" "),
    rows,
  };
}
