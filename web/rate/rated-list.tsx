import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../shared/api/types.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { toggled } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Failures, Notice, Problem } from "../ui/notice.tsx";
import { watchPages } from "../watches/api.ts";
import { RatedPage } from "./rated-page.tsx";

export function RatedList({ results }: { results: ResultOf<"POST /api/rate">[] }): JSX.Element {
  const rated = results.filter((result) => "rating" in result);
  const relevant = rated.filter((page) => page.relevant);
  const [chosen, setChosen] = useState(relevant.map(({ id }) => id));
  const watching = useAction(() => watchPages(chosen));
  if (results.length === 0)
    return <Empty title="The provider found nothing">Try other words, or list pages yourself.</Empty>;
  return (
    <>
      {rated.length > 0 && (
        <div class="row apart">
          <h2 aria-live="polite">
            {relevant.length} of {counted(rated.length, "page")} relevant
          </h2>
          <Button busy={watching.busy} disabled={chosen.length === 0} icon="eye" onClick={() => watching.run()}>
            Watch {counted(chosen.length, "ticked page")}
          </Button>
        </div>
      )}
      <Problem error={watching.error} />
      {watching.done && (
        <Notice tone="good">
          They are being watched, and any change to their text will alert you. <a href="#/watches">See the watches</a>
        </Notice>
      )}
      {rated.length > 0 && (
        <ol class="card divided" aria-label="Rated pages">
          {rated.map((page) => (
            <RatedPage
              key={page.id}
              page={page}
              chosen={chosen.includes(page.id)}
              onChoose={(wanted) => setChosen(toggled(chosen, page.id, wanted))}
            />
          ))}
        </ol>
      )}
      <Failures failures={results.filter((result) => "error" in result)} />
    </>
  );
}
