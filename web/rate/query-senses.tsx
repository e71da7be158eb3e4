import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { Problem } from "../ui/notice.tsx";
import { SenseList } from "./sense-list.tsx";

type Senses = Record<string, string[]>;

const TYPING_MS = 250;

/** As the API takes them. */
export const senseChoices = (senses: Senses): string[] =>
  Object.entries(senses).flatMap(([term, chosen]) => chosen.map((sense) => `${term}=${sense}`));

export function QuerySenses({
  query,
  value,
  onChange,
}: {
  query: string;
  value: Senses;
  onChange(senses: Senses): void;
}): JSX.Element {
  const call = query.trim() !== "" && { body: { query, senses: senseChoices(value) } };
  const { data, error } = useReply("POST /api/senses/query", call, { settleMs: TYPING_MS });
  const ambiguous = data?.terms.filter(({ term, senses }) => senses.length > 1 || Object.hasOwn(value, term)) ?? [];
  return (
    <>
      <Problem error={error} />
      {ambiguous.map((meaning, place) => (
        <details key={meaning.term} open={place === 0}>
          <summary>The sense of “{meaning.term}”</summary>
          <div class="scrolling">
            <SenseList
              meaning={meaning}
              value={Object.hasOwn(value, meaning.term) ? value[meaning.term]! : []}
              onChange={(chosen) => onChange({ ...value, [meaning.term]: chosen })}
            />
          </div>
        </details>
      ))}
    </>
  );
}
