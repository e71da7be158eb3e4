const PATH = "[data-vortal-path]";

/** In a preview of JSON or XML, only what has a path can be picked. */
export const pickable = (element: Element): Element => element.closest(PATH) ?? element;

/** The text as it is seen: without what is hidden, and with a space between cells. */
export const textOf = (element: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: textContent runs cells together
  ((element as HTMLElement).innerText ?? element.textContent).replace(/\s+/g, " ").trim();

/** The nearest element around this one that says more. A mere wrapper would look like the same pick. */
export function wider(element: Element): Element | undefined {
  const text = textOf(element);
  let outer = element.parentElement;
  while (outer && outer !== element.ownerDocument.documentElement && textOf(outer) === text)
    outer = outer.parentElement;
  return outer && outer !== element.ownerDocument.documentElement ? outer : undefined;
}

/** The first element inside this one that says less. */
export function narrower(element: Element): Element | undefined {
  const text = textOf(element);
  return [...element.querySelectorAll("*")].find(
    (inner) => inner === pickable(inner) && inner.checkVisibility() && ![text, ""].includes(textOf(inner)),
  );
}

/** The elements with text of their own that can be seen, in reading order. */
function stopsIn(page: Document): Element[] {
  const hasText = (node: Node): boolean => node.nodeType === Node.TEXT_NODE && Boolean(node.textContent?.trim());
  return [...page.body.querySelectorAll("*")].filter(
    (element) => [...element.childNodes].some(hasText) && element.checkVisibility(),
  );
}

/** Where a key moves the pointer: along the text, down a table's column, or with Shift outwards and inwards. */
export function neighbour(
  page: Document,
  from: Element | undefined,
  { key, shiftKey }: KeyboardEvent,
): Element | undefined {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  if (!step) return undefined;
  if (shiftKey && from) return (step < 0 ? wider(from) : narrower(from)) ?? from;
  const cell = from?.closest<HTMLTableCellElement>("td, th");
  if (cell && (key === "ArrowUp" || key === "ArrowDown")) {
    const row = cell.closest("table")!.rows[cell.closest("tr")!.rowIndex + step];
    if (row?.cells[cell.cellIndex]) return row.cells[cell.cellIndex];
  }
  const stops = stopsIn(page);
  if (!from) return stops[0];
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const beyond = stops.filter((stop) => from.compareDocumentPosition(stop) & side);
  return beyond.at(step > 0 ? 0 : -1) ?? from;
}
