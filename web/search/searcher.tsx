import "./search.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useLoad } from "../api/use-load.ts";
import type { Address } from "../app/address.ts";
import { counted } from "../ui/format.ts";
import { Await } from "../ui/notice.tsx";
import { ask } from "./asking.ts";
import { Filters } from "./filters.tsx";
import { ResultList } from "./result-list.tsx";
import { SearchBox } from "./search-box.tsx";

interface Props {
  topic: string;
  pages?: number;
  /** Changes whenever the results may have, as during a crawl. */
  edition: string;
  query: Address["query"];
  /** On a public portal. */
  visitor?: boolean;
}

const TYPING_MS = 70;

export function Searcher({ topic, pages, edition, query, visitor }: Props): JSX.Element {
  const answer = useLoad([topic, query], (signal) => ask(topic, query, signal), { settleMs: TYPING_MS, live: true });
  useEffect(() => answer.reload(), [edition]);
  useEffect(() => scrollTo(0, 0), [query.page, query.like]);
  return (
    <div class="searcher">
      <SearchBox
        value={query.q ?? ""}
        placeholder={pages ? `Search ${counted(pages, "page")}` : "Search"}
        completions={answer.data?.completions ?? []}
      />
      {answer.data && (
        <Filters topic={topic} edition={`${edition} ${answer.data.total}`} query={{ ...query, q: answer.data.words }} />
      )}
      <div class="results stack" aria-busy={answer.pending}>
        <Await loaded={answer}>
          {(data) => <ResultList {...{ topic, query, visitor }} answer={data} stale={answer.pending} />}
        </Await>
      </div>
    </div>
  );
}
