import type { JSX } from "preact";
import { OutLink } from "../ui/data.tsx";
import { formatNumber } from "../ui/format.ts";

interface Props {
  label: string;
  items: { title: string; url?: string; detail?: string }[];
  /** Shows only so many titles, and no text. */
  brief?: number;
  /** How many there are, if not all are given. */
  total?: number;
}

export function ItemList({ label, items, brief, total = items.length }: Props): JSX.Element | null {
  const shown = items.slice(0, brief);
  if (shown.length === 0) return null;
  return (
    <ul class="items" aria-label={label}>
      {shown.map(({ title, url, detail }, place) => (
        <li key={place}>
          <OutLink url={url}>{title}</OutLink>
          {!brief && detail && <p class="hint">{detail}</p>}
        </li>
      ))}
      {total > shown.length && <li class="hint">and {formatNumber(total - shown.length)} more</li>}
    </ul>
  );
}
