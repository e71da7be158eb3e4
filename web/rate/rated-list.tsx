import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../shared/api/types.ts";
import { useAction } from "../api/use-action.ts";
import { link } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { toggled } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Failures, Notice, Problem } from "../ui/notice.tsx";
import { RatedPage } from "./rated-page.tsx";
import { type Watched, watchPages } from "./watch-pages.ts";

const OUTCOMES: Record<Watched["outcome"], string> = {
  made: "was made. Any change to the page’s text will alert you.",
  beside: "was made, beside the watch that follows only a part of that page.",
  already: "was watching that page already.",
  paused: "watches that page, but is paused. Resume it to be alerted.",
};

function Outcomes({ watched }: { watched: Watched[] }): JSX.Element {
  return (
    <Notice tone={watched.some(({ outcome }) => outcome === "paused") ? "warn" : "good"}>
      {watched.map(({ name, outcome }) => (
        <p key={name}>
          <a href={link(["watches", name])}>{name}</a> {OUTCOMES[outcome]}
        </p>
      ))}
    </Notice>
  );
}

export function RatedList({ results }: { results: ResultOf<"POST /api/rate">[] }): JSX.Element {
  const rated = results.filter((result) => "rating" in result);
  const relevant = rated.filter((page) => page.relevant);
  const [chosen, setChosen] = useState(relevant.map(({ id }) => id));
  const watching = useAction(() => watchPages(chosen));
  function choose(id: string, wanted: boolean): void {
    setChosen(toggled(chosen, id, wanted));
    watching.reset();
  }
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
      {watching.result && <Outcomes watched={watching.result} />}
      {rated.length > 0 && (
        <ol class="card divided" aria-label="Rated pages">
          {rated.map((page) => (
            <RatedPage
              key={page.id}
              page={page}
              chosen={chosen.includes(page.id)}
              onChoose={(wanted) => choose(page.id, wanted)}
            />
          ))}
        </ol>
      )}
      <Failures failures={results.filter((result) => "error" in result)} />
    </>
  );
}
