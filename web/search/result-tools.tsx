import type { JSX } from "preact";
import { type Address, link, linkHere } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { DownloadButton } from "../ui/download-button.tsx";
import { ALL_TOPICS, fullQuery, parametersOf, searchRouteOf } from "./asking.ts";

const CSV_ROWS = 1000;
/** These are worked out from the pages that are there now, so a saved search cannot hold them. */
const UNSAVED = ["cluster", "sense", "like"];

export function ResultTools({ topic, query }: { topic: string; query: Address["query"] }): JSX.Element {
  const canEdit = useCanEdit();
  const isNewest = query.sort === "newest";
  const asCsv = { params: { topic }, query: { ...parametersOf(query), format: "csv" as const, limit: CSV_ROWS } };
  return (
    <div class="tools">
      <a class="button quiet" href={linkHere({ sort: isNewest ? undefined : "newest", page: undefined })}>
        {isNewest ? "Sort by best match" : "Sort by newest"}
      </a>
      <DownloadButton
        label="CSV"
        fileName={`${topic === ALL_TOPICS ? "all-topics" : topic}.csv`}
        operation={searchRouteOf(topic)}
        call={asCsv}
      />
      {canEdit && query.q && topic !== ALL_TOPICS && (
        <a
          class="button quiet"
          href={link(["topics", topic, "saved"], {
            q: fullQuery(query),
            without: UNSAVED.filter((name) => query[name]).join(),
          })}
        >
          Save this search
        </a>
      )}
    </div>
  );
}
