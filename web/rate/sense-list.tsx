import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { toggled } from "../ui/draft.ts";
import { Checkbox } from "../ui/form.tsx";
import { capitalised } from "../ui/format.ts";

export type Meaning = ReplyOf<"POST /api/senses/query">["terms"][number];

export const LITERAL = "literal";

const ORIGINS: Record<Meaning["origin"], string> = {
  given: "Only the senses that you ticked are wanted.",
  inferred: "The ticked sense was inferred from the other terms.",
  only: "It has only this sense.",
  any: "Any sense will do, until you tick some.",
  literal: "It is matched as it is written.",
};

interface Props {
  meaning: Meaning;
  /** Sense keys, or the one word "literal". With none, Vortal infers them. */
  value: string[];
  onChange(senses: string[]): void;
}

/** The senses of a term, picked by their glosses. */
export function SenseList({ meaning: { term, origin, senses }, value, onChange }: Props): JSX.Element {
  const isInferred = value.length === 0 && (origin === "inferred" || origin === "only");
  const ticked = senses
    .filter(({ key, number, wanted }) => (isInferred ? wanted : value.includes(key) || value.includes(String(number))))
    .map(({ key }) => key);
  if (senses.length === 0 && !value.includes(LITERAL)) {
    return <p class="hint">WordNet does not know “{term}”, so it is matched as it is written.</p>;
  }
  return (
    <fieldset class="stack tight" aria-label={`Senses of ${term}`}>
      <p class="hint">{ORIGINS[origin]}</p>
      {senses.map(({ key, pos, gloss, synonyms }) => (
        <Checkbox
          key={key}
          label={capitalised(gloss)}
          hint={[pos !== "noun" && pos, synonyms.join(", ")].filter(Boolean).join(" · ")}
          value={ticked.includes(key)}
          onChange={(wanted) => onChange(toggled(ticked, key, wanted))}
        />
      ))}
      <Checkbox
        label="None of these: match it as it is written"
        value={value.includes(LITERAL)}
        onChange={(literal) => onChange(literal ? [LITERAL] : [])}
      />
    </fieldset>
  );
}
