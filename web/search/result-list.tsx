import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { type Address, linkHere } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { ALL_TOPICS, type Answer, type Hit, isBrowsing, PAGE_SIZE, pageOf } from "./asking.ts";
import { markPage } from "./feedback.tsx";
import { HitItem } from "./hit.tsx";
import { ResultTools } from "./result-tools.tsx";

interface Props {
  topic: string;
  query: Address["query"];
  answer: Answer;
  /** The answer is to an earlier query. */
  stale: boolean;
  visitor?: boolean;
}

const NO_FILTERS = Object.fromEntries(
  ["type", "site", "lang", "cluster", "sense", "like"].map((name) => [name, undefined]),
);

function Paging({ page, total }: { page: number; total: number }): JSX.Element | null {
  if (page === 1 && total <= PAGE_SIZE) return null;
  return (
    <nav class="row" aria-label="Pages of results">
      {page > 1 && (
        <a class="button" href={linkHere({ page: page - 1 })}>
          Previous
        </a>
      )}
      {page * PAGE_SIZE < total && (
        <a class="button" href={linkHere({ page: page + 1 })}>
          Next
        </a>
      )}
      <span class="hint">Page {page}</span>
    </nav>
  );
}

/** Offers the words as typed after a correction, or a correction that was too doubtful to make. */
function Spelling({ typed, answer: { corrected, didYouMean } }: { typed: string; answer: Answer }): JSX.Element | null {
  if (didYouMean && didYouMean !== corrected && didYouMean !== `${typed}*`) {
    return (
      <p>
        Did you mean <a href={linkHere({ q: didYouMean, page: undefined, exact: undefined })}>{didYouMean}</a>?
      </p>
    );
  }
  if (!corrected || corrected === `${typed}*`) return null;
  return (
    <p>
      Showing results for <strong>{corrected}</strong>. Search instead for{" "}
      <a href={linkHere({ exact: "true", page: undefined })}>{typed}</a>
    </p>
  );
}

/** A page marked off topic leaves the list, and its buttons with it. */
function Undo({ topic, hit, onUndone }: { topic: string; hit: Hit; onUndone(): void }): JSX.Element {
  const undoing = useAction(() => markPage(topic, hit.id, null).then(onUndone));
  return (
    <Notice>
      <div class="row apart">
        <span class="grow">“{hit.title || hit.id}” is marked off topic.</span>
        <Button busy={undoing.busy} onClick={() => undoing.run()}>
          Undo
        </Button>
      </div>
      <Problem error={undoing.error} />
    </Notice>
  );
}

export function ResultList({ topic, query, answer, stale, visitor }: Props): JSX.Element {
  const { total, estimated, omitted = 0, hits, words } = answer;
  const marks = useReply("GET /api/topics/{topic}/marks", useCanEdit() && topic !== ALL_TOPICS && { params: { topic } })
    .data?.marks;
  const [dropped, setDropped] = useState<Hit>();
  useEffect(() => setDropped(undefined), [JSON.stringify(query)]);
  const isNarrowed = Object.keys(NO_FILTERS).some((name) => query[name]);
  const showAll = isNarrowed && <a href={linkHere({ ...NO_FILTERS, page: undefined })}>Show all results</a>;
  return (
    <>
      <div class="row apart">
        <p class="hint" role="status">
          {estimated && "About "}
          {isBrowsing(query)
            ? `${counted(total, "page")}, newest first`
            : counted(total, query.like ? "similar page" : "result")}
          {!stale && words !== (query.q ?? "") && ` for “${words}”`}
          {showAll && <> · {showAll}</>}
        </p>
        {!isBrowsing(query) && <ResultTools topic={topic} query={{ ...query, q: words }} />}
      </div>
      {!stale && <Spelling typed={query.q ?? ""} answer={answer} />}
      {dropped && <Undo topic={topic} hit={dropped} onUndone={() => setDropped(undefined)} />}
      {total === 0 ? (
        <Empty title="No page matches">
          {isNarrowed ? "Lift a filter, or try other words." : "Try fewer words, or others that mean the same."}
        </Empty>
      ) : (
        <ol class="hits" aria-label="Results">
          {hits.map((hit) => (
            <HitItem
              key={`${hit.topic} ${hit.id}`}
              topic={hit.topic ?? topic}
              {...{ hit, visitor }}
              marked={marks?.find(({ id }) => id === hit.id)?.onTopic}
              onMarked={(onTopic) => setDropped(onTopic === false ? hit : undefined)}
            />
          ))}
        </ol>
      )}
      {omitted > 0 && (
        <p class="hint">
          {estimated && "At least "}
          {counted(omitted, "very similar page is", "very similar pages are")} left out.{" "}
          <a href={linkHere({ duplicates: "true", page: undefined })}>Show {omitted === 1 ? "it" : "them"}</a>
        </p>
      )}
      <Paging page={pageOf(query)} total={total} />
    </>
  );
}
