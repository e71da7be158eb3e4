import "./rate.css";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { JobTicket, ResultOf } from "../../shared/api/types.ts";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import type { ViewProps } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { urlSources } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { Form, SelectField, TextField } from "../ui/form.tsx";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import { QuerySenses, type Senses, senseChoices } from "./query-senses.tsx";
import { RatedList } from "./rated-list.tsx";
import { distinctPages } from "./watch-pages.ts";

type Ticket = JobTicket<ResultOf<"POST /api/rate">>;

const RELATIONS = {
  wba1: "Exact words only (WBA1)",
  wba2: "And synonyms (WBA2)",
  wba3: "And narrower words (WBA3)",
  wba4: "And broader words (WBA4)",
};
const PROVIDER_RESULTS = 20;

export function RateView({ query }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const { value, bind, change } = useKeptDraft({
    query: query.q ?? "",
    senses: {} as Senses,
    urls: urlsIn(query.urls ?? "").join("\n"),
    relationSet: "wba4" as keyof typeof RELATIONS,
    ...{ relations: "0.34", frequency: "0.33", nearness: "0.33" },
    /** The last rating, which the server keeps for a day. */
    ticket: undefined as Ticket | undefined,
  });
  async function start(): Promise<Ticket> {
    const sources = urlSources(distinctPages(urlsIn(value.urls)));
    const weight = (typed: string): number => Number(typed.replace(",", "."));
    const { job } = await api("POST /api/rate", {
      body: {
        query: value.query,
        senses: await senseChoices(value.query, value.senses),
        sources,
        search: sources.length > 0 ? 0 : PROVIDER_RESULTS,
        relations: value.relationSet,
        weights: [weight(value.relations), weight(value.frequency), weight(value.nearness)],
      },
    });
    change({ ticket: { job } });
    return { job };
  }
  const rating = useJob(async (earlier?: Ticket) => earlier ?? start());
  useEffect(() => void (value.ticket && rating.run(value.ticket)), []);
  const { busy, result, error } = rating;
  return (
    <Page title="Rate pages" lead="Have pages read for you, and sorted by how well they match what you mean.">
      <div class="rate">
        <div class="card">
          {/* The results stay while the next query is typed. */}
          <Form action={{ ...rating, reset: error && rating.reset }}>
            <TextField label="Query" required placeholder="battery" {...bind("query")} />
            <QuerySenses query={value.query} {...bind("senses")} />
            <TextField
              label="Pages"
              rows={4}
              placeholder="One address to a line"
              hint={`With none, the search provider’s first ${PROVIDER_RESULTS} results are rated.`}
              {...bind("urls")}
              name="sources"
            />
            <details>
              <summary>How to rate</summary>
              <div class="stack">
                <SelectField label="Words that count" options={RELATIONS} {...bind("relationSet")} />
                <fieldset class="weights" aria-label="Weights">
                  <TextField label="Relations" inputMode="decimal" {...bind("relations")} name="weights.0" />
                  <TextField label="Frequency" inputMode="decimal" {...bind("frequency")} name="weights.1" />
                  <TextField label="Nearness" inputMode="decimal" {...bind("nearness")} name="weights.2" />
                </fieldset>
              </div>
            </details>
            <Problem error={error} />
            {!canEdit && <Notice>Rating fetches pages, which takes an admin token.</Notice>}
            <Button submit kind="primary" busy={busy} disabled={!canEdit}>
              Rate
            </Button>
          </Form>
        </div>
        <div class="stack">
          <Progress of={rating}>Reading pages</Progress>
          {result && <RatedList results={result} />}
          {!busy && !result && (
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
