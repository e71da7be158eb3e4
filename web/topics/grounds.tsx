import type { JSX } from "preact";
import type { ResultOf } from "../../shared/api/types.ts";

type Grounds = NonNullable<ResultOf<"POST /api/topics/{topic}/why">["grounds"]>;

/** What the verdict on a page rests on. */
export function GroundsList({ grounds }: { grounds: Grounds }): JSX.Element {
  return (
    <dl class="grounds">
      {grounds.inWords.map(({ label, text }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
