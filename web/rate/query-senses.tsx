import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { Problem } from "../ui/notice.tsx";
import { LITERAL, type Meaning, SenseList } from "./sense-list.tsx";

/** By the term as it was typed when they were ticked. */
export type Senses = Record<string, string[]>;

const TYPING_MS = 250;

/** A sense stays ticked for whichever term has it, so "crane" hands its senses on to "cranes". */
function chosenFor({ term, senses }: Meaning, ticked: Senses): string[] {
  if (Object.hasOwn(ticked, term)) return ticked[term]!;
  const keys = new Set(Object.values(ticked).flat());
  return senses.map(({ key }) => key).filter((key) => keys.has(key));
}

/** Those of the ticked senses that belong to the query as it now stands, as the API takes them. */
export async function senseChoices(query: string, ticked: Senses, signal?: AbortSignal): Promise<string[]> {
  if (Object.keys(ticked).length === 0) return [];
  const { terms } = await api("POST /api/senses/query", { body: { query }, signal });
  return terms.flatMap((meaning) => chosenFor(meaning, ticked).map((sense) => `${meaning.term}=${sense}`));
}

interface Props {
  query: string;
  value: Senses;
  onChange(senses: Senses): void;
}

export function QuerySenses({ query, value, onChange }: Props): JSX.Element {
  const { data, error } = useLoad(
    query.trim() !== "" && [query, value],
    async (signal) =>
      api("POST /api/senses/query", { body: { query, senses: await senseChoices(query, value, signal) }, signal }),
    { settleMs: TYPING_MS },
  );
  const ambiguous = data?.terms.filter(({ term, senses }) => senses.length > 1 || value[term]?.[0] === LITERAL) ?? [];
  function choose({ term, senses }: Meaning, chosen: string[]): void {
    const ofOthers = Object.entries(value).filter(([, keys]) => !senses.some(({ key }) => keys.includes(key)));
    onChange({ ...Object.fromEntries(ofOthers), [term]: chosen });
  }
  return (
    <>
      <Problem error={error} />
      {ambiguous.map((meaning, place) => (
        <details key={meaning.term} open={place === 0}>
          <summary>The sense of “{meaning.term}”</summary>
          <div class="scrolling">
            <SenseList
              meaning={meaning}
              value={chosenFor(meaning, value)}
              onChange={(chosen) => choose(meaning, chosen)}
            />
          </div>
        </details>
      ))}
    </>
  );
}
