import type { ComponentChildren, JSX } from "preact";
import { useNow } from "./clock.ts";
import { formatDistance, formatMoment, formatPercent, shortUrl } from "./format.ts";
import type { Tone } from "./notice.tsx";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Stat(props: { label: string; note?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{props.label}</dt>
      <dd>
        {props.children}
        {props.note && <span class="hint">{props.note}</span>}
      </dd>
    </div>
  );
}

/** A bar beside a figure that is also given as text. */
export function Meter({ share }: { share: number }): JSX.Element {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: formatPercent(Math.max(0, Math.min(1, share))) }} />
    </span>
  );
}

export function Time({ at, otherwise = "never" }: { at?: number | null; otherwise?: string }): JSX.Element {
  useNow(20_000);
  if (!at) return <>{otherwise}</>;
  return (
    <time dateTime={new Date(at).toISOString()} title={formatMoment(at)}>
      {formatDistance(at)}
    </time>
  );
}

/** A link to a fetched page. Its address is untrusted, so anything but http and https stays text. */
export function OutLink(props: { url?: string | null; class?: string; children?: ComponentChildren }): JSX.Element {
  const label = props.children ?? shortUrl(props.url ?? "");
  if (!props.url || !/^https?:\/\//i.test(props.url)) return <span>{label}</span>;
  return (
    <a class={props.class} href={props.url} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

/** Text with stretches of it marked. They are in order. */
export function Marked({ text, marks }: { text: string; marks: (readonly [number, number])[] }): JSX.Element {
  let place = 0;
  const parts = marks.flatMap(([start, end]) => {
    if (start < place) return [];
    const before = text.slice(place, start);
    place = end;
    return [before, <mark key={start}>{text.slice(start, end)}</mark>];
  });
  return <>{[...parts, text.slice(place)]}</>;
}
