import "./rate.css";
import type { JSX } from "preact";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import type { ViewProps } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { urlSources, useDraft } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { Form, SelectField, TextField } from "../ui/form.tsx";
import { Notice, Problem, Waiting } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { QuerySenses, senseChoices } from "./query-senses.tsx";
import { RatedList } from "./rated-list.tsx";

const RELATIONS = {
  wba1: "Exact words only (WBA1)",
  wba2: "And synonyms (WBA2)",
  wba3: "And narrower words (WBA3)",
  wba4: "And broader words (WBA4)",
};
const PROVIDER_RESULTS = 20;

export function RateView({ query }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const { value, bind, change } = useDraft({
    query: query.q ?? "",
    senses: {} as Record<string, string[]>,
    urls: urlsIn(query.urls ?? "").join("\n"),
    relationSet: "wba4" as keyof typeof RELATIONS,
    ...{ relations: "0.34", frequency: "0.33", nearness: "0.33" },
  });
  const rating = useJob(() => {
    const sources = urlSources(urlsIn(value.urls));
    const weight = (typed: string): number => Number(typed.replace(",", "."));
    return api("POST /api/rate", {
      body: {
        query: value.query,
        senses: senseChoices(value.senses),
        sources,
        search: sources.length > 0 ? 0 : PROVIDER_RESULTS,
        relations: value.relationSet,
        weights: [weight(value.relations), weight(value.frequency), weight(value.nearness)],
      },
    });
  });
  const { busy, progress, result, error } = rating;
  return (
    <Page title="Rate pages" lead="Have pages read for you, and sorted by how well they match what you mean.">
      <div class="rate">
        <div class="card">
          <Form action={rating}>
            <TextField
              label="Query"
              required
              placeholder="battery"
              value={value.query}
              onChange={(query) => change({ query, senses: {} })}
            />
            <QuerySenses query={value.query} {...bind("senses")} />
            <TextField
              label="Pages"
              rows={4}
              placeholder="One address to a line"
              hint={`With none, the search provider’s first ${PROVIDER_RESULTS} results are rated.`}
              {...bind("urls")}
            />
            <details>
              <summary>How to rate</summary>
              <div class="stack">
                <SelectField label="Words that count" options={RELATIONS} {...bind("relationSet")} />
                <fieldset class="weights" aria-label="Weights">
                  <TextField label="Relations" inputMode="decimal" {...bind("relations")} />
                  <TextField label="Frequency" inputMode="decimal" {...bind("frequency")} />
                  <TextField label="Nearness" inputMode="decimal" {...bind("nearness")} />
                </fieldset>
              </div>
            </details>
            {!canEdit && <Notice>Rating fetches pages, which takes an admin token.</Notice>}
            <Button submit kind="primary" busy={busy} disabled={!canEdit}>
              Rate
            </Button>
          </Form>
        </div>
        <div class="stack">
          <Problem error={error} />
          {busy && <Waiting>Reading pages{progress ? `: ${progress.done} of ${progress.total}` : "…"}</Waiting>}
          {result && <RatedList results={result} />}
          {!busy && !result && !error && (
            <Empty title="A battery, or a battery?">
              Type a query and tick the sense that you mean. Pages that use its words in another sense are set aside,
              and each verdict shows its evidence.
            </Empty>
          )}
        </div>
      </div>
    </Page>
  );
}
