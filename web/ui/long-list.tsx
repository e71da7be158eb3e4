import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Rows kept beyond each edge of the window, so that scrolling and the Tab key always find the next. */
const SPARE_ROWS = 10;

interface Props<Item> {
  label: string;
  items: Item[];
  /** In rem. Every row has this height. */
  rowHeight: number;
  keyOf(item: Item): string;
  children(item: Item): ComponentChildren;
}

/** A list of any length that scrolls with the page, and keeps only the rows near the window in the document. */
export function LongList<Item>({ label, items, rowHeight, keyOf, children }: Props<Item>): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const [first, setFirst] = useState(0);
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const pixels = rowHeight * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setFirst(Math.max(0, Math.floor(-list.current!.getBoundingClientRect().top / pixels) - SPARE_ROWS));
      setCount(Math.ceil(innerHeight / pixels) + 2 * SPARE_ROWS);
    };
    const mounted = new AbortController();
    for (const event of ["scroll", "resize"]) addEventListener(event, measure, mounted);
    measure();
    return () => mounted.abort();
  }, [items.length]);
  const style = {
    height: `${items.length * rowHeight}rem`,
    paddingTop: `${Math.min(first, items.length) * rowHeight}rem`,
  };
  return (
    <ul ref={list} class="long-list" aria-label={label} style={style}>
      {items.slice(first, first + count).map((item, place) => (
        <li
          key={keyOf(item)}
          aria-posinset={first + place + 1}
          aria-setsize={items.length}
          style={{ height: `${rowHeight}rem` }}
        >
          {children(item)}
        </li>
      ))}
    </ul>
  );
}
