import type { JSX } from "preact";
import { download } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { type Address, link, linkHere } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";
import { fullQuery, parametersOf } from "./asking.ts";

const CSV_ROWS = 1000;

export function ResultTools({ topic, query }: { topic: string; query: Address["query"] }): JSX.Element {
  const canEdit = useCanEdit();
  const isNewest = query.sort === "newest";
  const saving = useAction(() =>
    download(`${topic}.csv`, "GET /api/topics/{topic}/search", {
      params: { topic },
      query: { ...parametersOf(query), format: "csv", limit: CSV_ROWS },
    }),
  );
  return (
    <div class="tools">
      <a class="button quiet" href={linkHere({ sort: isNewest ? undefined : "newest", page: undefined })}>
        {isNewest ? "Sort by best match" : "Sort by newest"}
      </a>
      <Button kind="quiet" busy={saving.busy} onClick={() => saving.run()}>
        CSV
      </Button>
      {canEdit && query.q && (
        <a class="button quiet" href={link(["topics", topic, "saved"], { q: fullQuery(query) })}>
          Save this search
        </a>
      )}
      <Problem error={saving.error} />
    </div>
  );
}
