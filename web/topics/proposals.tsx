import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../shared/api/types.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/data.tsx";
import type { Draft } from "../ui/draft.ts";
import { counted } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { placeTerm, type Terms, type TopicDraft, termsOf } from "./draft.ts";

type Proposal = ResultOf<"POST /api/terms/mine">;

const TONES = { defining: "good", positive: "plain", negative: "bad" } as const;

interface Props {
  proposals: Proposal[];
  draft: Draft<TopicDraft>;
  /** Those that count until some term is accepted. Rejecting one accepts the others, or it would still count. */
  implied?: Proposal[];
}

/** Terms to review. None joins the topic unseen. */
export function Proposals({ proposals, draft, implied = [] }: Props): JSX.Element {
  const [rejected, setRejected] = useState<string[]>([]);
  const settled = new Set([...rejected, ...termsOf(draft.value)].map((term) => term.toLowerCase()));
  const open = proposals.filter(({ term }) => !settled.has(term.toLowerCase()));
  const accept = (accepted: Proposal[]): void =>
    draft.change((now) => accepted.reduce<Terms>((terms, { term, list }) => placeTerm(terms, term, list), now));
  function reject(proposal: Proposal): void {
    setRejected([...rejected, proposal.term]);
    if (implied.includes(proposal)) accept(open.filter((other) => other !== proposal && implied.includes(other)));
  }
  if (proposals.length === 0) return <Notice>No term stood out. Give more pages, and try again.</Notice>;
  if (open.length === 0) return <Notice tone="good">Every proposal has been reviewed.</Notice>;
  return (
    <>
      <div class="row apart">
        <h3>{counted(open.length, "proposed term")}</h3>
        <Button onClick={() => accept(open)}>Accept all that are left</Button>
      </div>
      <ul class="divided scrolling" aria-label="Proposed terms">
        {open.map((proposal, place) => (
          // By place, so that the focus passes to the next proposal when one is settled.
          <li key={place} class="row">
            <p class="grow">
              <strong>{proposal.term}</strong> <Badge tone={TONES[proposal.list]}>{proposal.list}</Badge>{" "}
              <span class="hint">{proposal.reason}</span>
            </p>
            <div class="row">
              <Button
                kind="quiet"
                icon="tick"
                aria-label={`Accept ${proposal.term}`}
                onClick={() => accept([proposal])}
              >
                Accept
              </Button>
              <Button kind="quiet" icon="cross" aria-label={`Reject ${proposal.term}`} onClick={() => reject(proposal)}>
                Reject
              </Button>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
