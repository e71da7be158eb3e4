import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SafeFrame } from "../ui/safe-frame.tsx";
import { markedCopy } from "./picking.ts";

/** The text as it is seen: without what is hidden, and with a space between cells. */
const textOf = (element: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: textContent runs cells together
  ((element as HTMLElement).innerText ?? element.textContent).replace(/\s+/g, " ").trim();

/** The elements with text of their own that can be seen, in reading order. */
function stopsIn(page: Document): Element[] {
  const hasText = (node: Node): boolean => node.nodeType === Node.TEXT_NODE && Boolean(node.textContent?.trim());
  return [...page.body.querySelectorAll("*")].filter(
    (element) => [...element.childNodes].some(hasText) && element.checkVisibility(),
  );
}

/** Where a key moves the pointer: along the text, down a table's column, or with Shift out to what holds it. */
function neighbour(page: Document, from: Element | undefined, { key, shiftKey }: KeyboardEvent): Element | undefined {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  if (!step) return undefined;
  if (shiftKey && from) return (from !== page.body && from.parentElement) || from;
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

function boxOf(element: Element): Record<string, string> {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

/**
 * A safe copy of a page in which an element is picked by mouse, finger or keys. A button over the frame takes all
 * input, because some browsers give a sandboxed page's events to nobody.
 */
export function PagePicker({ html, onPick }: { html: string; onPick(marked: string): void }): JSX.Element {
  const [page, setPage] = useState<Document>();
  const [pointed, setPointed] = useState<{ element: Element; byKey?: boolean }>();
  const outline = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (pointed?.byKey) outline.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [pointed]);
  const under = ({ offsetX, offsetY }: MouseEvent): Element | undefined => {
    const element = page?.elementFromPoint(offsetX, offsetY);
    return element === page?.documentElement ? page?.body : (element ?? undefined);
  };
  function point(event: MouseEvent): void {
    const element = under(event);
    if (element !== pointed?.element) setPointed(element && { element });
  }
  function move(event: KeyboardEvent): void {
    const element = page && neighbour(page, pointed?.element, event);
    if (!element) return;
    event.preventDefault();
    setPointed({ element, byKey: true });
  }
  function pick(event: MouseEvent): void {
    // A click made by a key has no place of its own.
    const isByKey = event.detail === 0;
    const element = isByKey ? pointed?.element : under(event);
    const caret = isByKey ? null : page?.caretPositionFromPoint?.(event.offsetX, event.offsetY);
    if (element) onPick(markedCopy(element, caret));
  }
  function show(shown: Document): void {
    setPage(shown);
    setPointed(undefined);
  }
  return (
    <SafeFrame title="A safe copy of the page" html={html} onShown={show}>
      {pointed && <div ref={outline} class="pointed" style={boxOf(pointed.element)} />}
      <button
        type="button"
        class="picker"
        aria-label="Pick a part of the page. The arrow keys move, Shift with an arrow widens, and Enter picks."
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
        onKeyDown={move}
        onClick={pick}
      />
      <span class="unseen" role="status">
        {pointed?.byKey && textOf(pointed.element).slice(0, 120)}
      </span>
    </SafeFrame>
  );
}
