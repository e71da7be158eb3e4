import type { NamedValue, WatchDraft } from "./draft.ts";
import { selectorFor } from "./selector.ts";

/** The text as it is seen: without what is hidden, and with a space between cells. */
export const textOf = (element: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: textContent runs cells together
  ((element as HTMLElement).innerText ?? element.textContent).replace(/\s+/g, " ").trim();

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);
const isLabel = (text: string): boolean => /\p{L}{2}/u.test(text) && text.length <= 120;

/** A table's cells by row and column. One that spans several places stands in each. */
function gridOf(table: HTMLTableElement): HTMLTableCellElement[][] {
  const grid: HTMLTableCellElement[][] = [...table.rows].map(() => []);
  for (const [top, row] of [...table.rows].entries()) {
    let left = 0;
    for (const cell of row.cells) {
      while (grid[top]![left]) left++;
      for (const covered of grid.slice(top, top + (cell.rowSpan || 1))) {
        for (let across = 0; across < cell.colSpan; across++) covered[left + across] = cell;
      }
    }
  }
  return grid;
}

/** A cell by its row's label and its column's header, which still find it when rows and columns move. */
function cellValue(cell: HTMLTableCellElement): NamedValue | undefined {
  const table = cell.closest("table")!;
  const cells = gridOf(table);
  const texts = cells.map((row) => Array.from(row, (other) => (other ? textOf(other) : "")));
  const top = cells.findIndex((row) => row.includes(cell));
  const left = cells[top]!.indexOf(cell);
  const labels = texts[top]!.slice(0, left).filter(isLabel);
  const isOwn = (label: string): boolean => texts.filter((row) => row.includes(label)).length === 1;
  const row = labels.find(isOwn);
  if (!row || cell.querySelector("table")) return undefined;
  const isHead = (at: number): boolean =>
    table.rows[at]!.parentElement === table.tHead || cells[at]!.every(({ localName }) => localName === "th");
  const headers = texts
    .slice(0, top)
    .flatMap((other, at) => (isHead(at) && new Set(other).size > 1 && other[left]) || []);
  const header = [...new Set(headers)].join(" ");
  const isAmongOthers = [...table.ownerDocument.querySelectorAll("table")].some(
    (other) => !other.contains(table) && textOf(other).includes(row),
  );
  return {
    name: header ? `${row} ${header}` : row,
    source: { row, column: header || left + 1, table: isAmongOthers ? selectorFor(table) : undefined },
  };
}

function valueAt(element: Element, others: NamedValue[]): NamedValue {
  const cell = element.closest<HTMLTableCellElement>("td, th");
  const { name, source } = (cell && textOf(cell) === textOf(element) && cellValue(cell)) || {
    name: element.id || element.classList[0] || "value",
    source: { css: selectorFor(element) },
  };
  // One word, so that a rule can name it without quotes.
  const stem = (name.toLowerCase().match(/\p{L}[\p{L}\p{N}]*/gu) ?? ["value"]).slice(0, 4).join("_").slice(0, 40);
  const isTaken = (candidate: string): boolean => others.some((other) => other.name === candidate);
  let free = stem;
  for (let number = 2; isTaken(free); number++) free = `${stem}_${number}`;
  return { name: free, source };
}

/** The words that lead up to an element: those of its line, or else the end of the line before. */
function wordsBefore(element: Element): string[] {
  const words: string[] = [];
  for (let node: Node | null = element; node && words.length === 0; node = node.parentElement) {
    for (let earlier = node.previousSibling; earlier; earlier = earlier.previousSibling) {
      if (earlier.nodeType === Node.TEXT_NODE) words.unshift(...wordsOf(earlier.textContent!));
      else if ((earlier as Element).checkVisibility?.()) words.unshift(...wordsOf(textOf(earlier as Element)));
    }
  }
  return words;
}

const LEADING_WORDS = 6;

/** The paper's pattern: the words before a value find it, numbers among them may change, and group 1 is the value. */
function patternFor(element: Element): string {
  const own = wordsOf(textOf(element));
  const numberAt = own.findIndex((word) => /\d/.test(word));
  const inside = own.slice(0, Math.max(0, numberAt));
  const before = (inside.length > 0 ? inside : wordsBefore(element)).slice(-LEADING_WORDS);
  const lead = before.map((word) =>
    /\d/.test(word) && !isLabel(word) ? "\\S+" : word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  return `${lead.join("\\s+")}\\s*${numberAt >= 0 || own.length === 1 ? "(\\S+)" : "(.+)"}`;
}

/** What a click in the page can mean, each with what it does to the draft. */
export const PICKS = {
  value: {
    label: "A cell or value",
    apply: (element, { values }) => ({ values: [...values, valueAt(element, values)] }),
  },
  region: { label: "A region", apply: (element) => ({ css: selectorFor(element) }) },
  ignore: {
    label: "A part to ignore",
    apply: (element, { ignore }) => ({ ignore: `${ignore}\n${selectorFor(element)}`.trim() }),
  },
  pattern: { label: "A pattern", apply: (element) => ({ pattern: patternFor(element) }) },
} satisfies Record<string, { label: string; apply(element: Element, draft: WatchDraft): Partial<WatchDraft> }>;
