import type { JSX } from "preact";
import type { ResultOf } from "../../shared/api/types.ts";
import { Badge, Marked, Meter, OutLink } from "../ui/data.tsx";
import { Checkbox } from "../ui/form.tsx";
import { formatPercent, shortUrl } from "../ui/format.ts";
import { leadingOf } from "./leading.ts";
import { TIES } from "./ties.ts";

type Rated = Extract<ResultOf<"POST /api/rate">, { rating: number }>;
type Evidence = Rated["evidence"][number];

const REJECTIONS: Record<NonNullable<Rated["rejected"]>, string> = {
  "other-sense": "Another sense",
  absent: "Not about it",
};

function Quotation({
  evidence: { excerpt, phrase, term, relation, sense, supports },
}: {
  evidence: Evidence;
}): JSX.Element {
  const start = excerpt.indexOf(phrase);
  const role =
    sense === null ? TIES.exact : `${TIES[relation]}, ${supports ? "for" : "against"} your sense of “${term}”`;
  return (
    <li class={supports ? "for" : "against"}>
      <q>
        <Marked text={excerpt} marks={start < 0 ? [] : [[start, start + phrase.length]]} />
      </q>{" "}
      <span class="hint">{role}</span>
    </li>
  );
}

function Quotations({ evidence }: { evidence: Evidence[] }): JSX.Element {
  return (
    <ul class="evidence">
      {evidence.map((piece) => (
        <Quotation key={`${piece.where} ${piece.offset} ${piece.term} ${piece.relation}`} evidence={piece} />
      ))}
    </ul>
  );
}

export function RatedPage({
  page,
  chosen,
  onChoose,
}: {
  page: Rated;
  chosen: boolean;
  onChoose(wanted: boolean): void;
}): JSX.Element {
  const { id, url, title, rating, senseMatch, factors, relevant, rejected } = page;
  // What decided the verdict comes first.
  const decides = ({ sense, supports }: Evidence): number => Number(sense !== null && supports === relevant);
  const evidence = page.evidence.toSorted((a, b) => decides(b) - decides(a));
  const leading = leadingOf(evidence);
  const figures = Object.entries({ sense: senseMatch, ...factors }).map(
    ([name, share]) => `${name} ${formatPercent(share)}`,
  );
  return (
    <li class="rated">
      <Checkbox label={`Watch ${title || id}`} hideLabel value={chosen} onChange={onChoose} />
      <div>
        <OutLink url={url} class="title-link">
          {title || id}
        </OutLink>
        <span class="hint one-line">{shortUrl(id)}</span>
      </div>
      {rejected ? (
        <Badge tone="warn">{REJECTIONS[rejected]}</Badge>
      ) : (
        <p class="number">
          <strong>{formatPercent(rating)}</strong>
          <Meter share={rating} />
        </p>
      )}
      <div class="grounds stack tight">
        <Quotations evidence={leading} />
        <details>
          <summary>All the evidence</summary>
          <Quotations evidence={evidence.filter((piece) => !leading.includes(piece))} />
          <p class="hint">Scores: {figures.join(", ")}.</p>
        </details>
      </div>
    </li>
  );
}
