import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SafeFrame } from "../ui/safe-frame.tsx";
import type { Caret } from "./picking.ts";
import { neighbour, textOf } from "./pointer.ts";

/** An element to outline, and the class that says how. */
export interface Mark {
  element: Element;
  look: "read" | "item" | "ignored";
}

interface Props {
  html: string;
  marks: Mark[];
  onShown(page: Document): void;
  onPick(element: Element, caret: Caret): void;
}

function boxOf(element: Element): Record<string, string> {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

/**
 * A safe copy of a page in which an element is picked by mouse, finger or keys. A button over the frame takes all
 * input, because some browsers give a sandboxed page's events to nobody.
 */
export function PagePicker({ html, marks, onShown, onPick }: Props): JSX.Element {
  const [page, setPage] = useState<Document>();
  const [pointed, setPointed] = useState<{ element: Element; byKey?: boolean }>();
  const [, setWidth] = useState(0);
  const outline = useRef<HTMLDivElement>(null);
  const cover = useRef<HTMLButtonElement>(null);
  const clicked = useRef<Element | undefined>(undefined);
  useLayoutEffect(() => {
    if (pointed?.byKey) outline.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [pointed]);
  // The page flows anew at another width, and the outlines must follow.
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry!.contentRect.width));
    observer.observe(cover.current!);
    return () => observer.disconnect();
  }, []);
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
    // Any quick tap nearby counts as a double one, even after a tap on a button.
    if (event.detail > 1 && element === clicked.current) return;
    clicked.current = element;
    if (element) onPick(element, isByKey ? null : page?.caretPositionFromPoint?.(event.offsetX, event.offsetY));
  }
  function show(shown: Document): void {
    setPage(shown);
    setPointed(undefined);
    onShown(shown);
  }
  return (
    <SafeFrame title="A safe copy of the page" html={html} onShown={show}>
      {marks.map(({ element, look }, place) => (
        <div key={place} class={`outline ${look}`} style={boxOf(element)} />
      ))}
      {pointed && <div ref={outline} class="outline pointed" style={boxOf(pointed.element)} />}
      <button
        ref={cover}
        type="button"
        class="picker"
        aria-label="Pick a part of the page. The arrow keys move, Shift with up or down widens or narrows, and Enter picks."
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
