import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { type Address, linkHere } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { type Answer, isBrowsing, PAGE_SIZE, pageOf } from "./asking.ts";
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

const NO_FILTERS = Object.fromEntries(["type", "site", "cluster", "sense", "like"].map((name) => [name, undefined]));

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

export function ResultList({ topic, query, answer, stale, visitor }: Props): JSX.Element {
  const { total, estimated, hits, didYouMean, words } = answer;
  const marks = useReply("GET /api/topics/{topic}/marks", useCanEdit() && { params: { topic } }).data?.marks;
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
      {didYouMean && (
        <p>
          Did you mean <a href={linkHere({ q: didYouMean, page: undefined })}>{didYouMean}</a>?
        </p>
      )}
      {total === 0 ? (
        <Empty title="No page matches">
          {isNarrowed ? "Lift a filter, or try other words." : "Try fewer words, or others that mean the same."}
        </Empty>
      ) : (
        <ol class="hits" aria-label="Results">
          {hits.map((hit) => (
            <HitItem
              key={hit.id}
              {...{ topic, hit, visitor }}
              marked={marks?.find(({ id }) => id === hit.id)?.onTopic}
            />
          ))}
        </ol>
      )}
      <Paging page={pageOf(query)} total={total} />
    </>
  );
}
