import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { address, link, linkHere } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Marked, Meter, OutLink } from "../ui/data.tsx";
import { capitalised, formatDay, shortUrl } from "../ui/format.ts";
import { ALL_TOPICS, type Hit, TYPE_LABELS } from "./asking.ts";
import { Feedback } from "./feedback.tsx";

function Explanation({ hit: { explanation = [], score } }: { hit: Hit }): JSX.Element {
  // Having every word outweighs all else, and would leave the other bars empty.
  const rest = score - (explanation.find(({ factor }) => factor === "all words")?.points ?? 0);
  return (
    <table aria-label="How the score was made">
      <tbody>
        {explanation.map(({ factor, detail, points }) => (
          <tr key={factor + detail}>
            <td>
              {capitalised(factor)} <span class="hint">{detail}</span>
            </td>
            <td class="share">
              <Meter share={Math.min(points / rest, 1)} />
            </td>
            <td class="number">{points.toFixed(2)}</td>
          </tr>
        ))}
        <tr>
          <td colSpan={2}>
            <strong>Score</strong>
          </td>
          <td class="number">
            <strong>{score.toFixed(2)}</strong>
          </td>
        </tr>
      </tbody>
    </table>
  );
}

interface Props {
  topic: string;
  hit: Hit;
  /** Whether the user has marked it on topic or off. */
  marked?: boolean;
  visitor?: boolean;
  onMarked(onTopic: boolean | null): void;
}

export function HitItem({ topic, hit, marked, visitor, onMarked }: Props): JSX.Element {
  const canEdit = useCanEdit();
  const [open, setOpen] = useState<"Summary" | "Why this result">();
  const opener = (part: typeof open): JSX.Element => (
    <Button kind="quiet" aria-expanded={open === part} onClick={() => setOpen(open === part ? undefined : part)}>
      {part}
    </Button>
  );
  const facts = [
    hit.topic,
    hit.gone && "No longer online",
    hit.type !== "other" && TYPE_LABELS[hit.type],
    hit.published && formatDay(hit.published),
  ];
  return (
    <li>
      <h2>
        <OutLink url={hit.url && (hit.section?.url ?? hit.url)} class="to-page">
          {hit.title || shortUrl(hit.id)}
        </OutLink>
      </h2>
      {hit.section?.title && !hit.title.startsWith(hit.section.title) && (
        <p class="section one-line">{hit.section.title}</p>
      )}
      <p class="hint one-line">
        {[...facts.filter(Boolean), shortUrl(hit.url ?? hit.id.replace(/#[\da-z]{8,11}$/, ""))].join(" · ")}
      </p>
      <p class="snippet" lang={hit.language ?? undefined}>
        {/^\p{Ll}/u.test(hit.snippet) && "… "}
        <Marked text={hit.snippet} marks={hit.highlights} />
        {/[\p{L}\p{N},]$/u.test(hit.snippet) && " …"}
      </p>
      <div class="tools">
        {hit.summary && opener("Summary")}
        {hit.explanation?.length ? opener("Why this result") : null}
        <a
          class="button quiet"
          href={
            hit.topic
              ? link(["search", topic], { like: hit.id })
              : linkHere({ like: hit.id, q: "", page: "", cluster: "", sense: "" })
          }
        >
          Similar
        </a>
        {hit.hasCopy && !visitor && (
          <a
            class="button quiet"
            href={link(["search", topic, "copy"], {
              ...address.get().query,
              id: hit.id,
              among: hit.topic && ALL_TOPICS,
            })}
          >
            Stored copy
          </a>
        )}
        {canEdit && hit.url && (
          <a class="button quiet" href={link(["new-watch"], { url: hit.url })}>
            Watch this page
          </a>
        )}
        {canEdit && !hit.topic && <Feedback topic={topic} id={hit.id} marked={marked} onMarked={onMarked} />}
      </div>
      {open && <div class="aside">{open === "Summary" ? hit.summary : <Explanation hit={hit} />}</div>}
    </li>
  );
}
