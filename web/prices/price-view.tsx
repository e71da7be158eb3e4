import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { AlertList } from "../alerts/alert-list.tsx";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Time } from "../ui/data.tsx";
import { counted } from "../ui/format.ts";
import { Await, Notice, Problem } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import { Candidates } from "./candidates.tsx";
import { Doubtful } from "./doubtful.tsx";
import { formatMoney, type PriceWatch } from "./money.ts";
import { Offers } from "./offers.tsx";
import { PriceHistory } from "./price-history.tsx";

const isChecking = ({ pagesLeft, checkedAt, paused }: PriceWatch): boolean =>
  !paused && (pagesLeft !== null || !checkedAt);

function describeCheck({ pagesLeft, checkedAt }: PriceWatch, isSearch: boolean): string {
  if (pagesLeft) return `Reading prices, with ${counted(pagesLeft, "page")} to go`;
  return isSearch || !checkedAt ? "Looking for shops" : "Checking the shops";
}

export function PriceView({ name }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const params = { name };
  const check = (discover: boolean): Promise<unknown> =>
    api("POST /api/prices/{name}/check", { params, body: { discover } }).then((job) => finishJob(job));
  const checking = useAction(() => check(false));
  const searching = useAction(() => check(true));
  const isAsked = checking.busy || searching.busy;
  const refreshMs = (watch: PriceWatch): number => (isAsked || isChecking(watch) ? 1000 : 15_000);
  const loaded = useReply("GET /api/prices/{name}", { params }, { refreshMs });
  // Starts the quicker refresh.
  useEffect(() => void (isAsked && loaded.reload()), [isAsked]);
  const pausing = useAction((order: "pause" | "resume") =>
    api(`POST /api/prices/{name}/${order}`, { params }).then(loaded.reload),
  );
  const watch = loaded.data;
  const readAdded = (): void => void (watch?.paused || checking.run());
  const actions = watch && (
    <>
      {canEdit && (
        <>
          <Button busy={checking.busy} onClick={() => checking.run()}>
            Check now
          </Button>
          {watch.findsShops && (
            <Button busy={searching.busy} onClick={() => searching.run()}>
              Look for shops
            </Button>
          )}
          <Button busy={pausing.busy} onClick={() => pausing.run(watch.paused ? "resume" : "pause")}>
            {watch.paused ? "Resume" : "Pause"}
          </Button>
        </>
      )}
      <a class="button" href={link(["prices", name, "edit"])}>
        {canEdit ? "Edit" : "Definition"}
      </a>
    </>
  );
  const lead = watch && (
    <>
      {watch.target && `Target ${formatMoney(watch.target.amount, watch.target.currency)}. `}
      Checked <Time at={watch.checkedAt} />, and again{" "}
      {watch.paused ? "once you resume it" : <Time at={watch.nextCheckAt} otherwise="shortly" />}.
      {watch.searchedAt && (
        <>
          {" "}
          Looked for shops <Time at={watch.searchedAt} />.
        </>
      )}
    </>
  );
  return (
    <Page title={watch?.product ?? name} lead={lead} back={{ href: "#/prices", label: "Prices" }} actions={actions}>
      <Problem error={checking.error ?? searching.error ?? pausing.error} />
      <Await loaded={loaded}>
        {(watch) => (
          <>
            {watch.problems.length > 0 && <Notice tone="warn">{watch.problems.join("\n")}</Notice>}
            <Progress of={{ busy: isAsked || isChecking(watch) }}>{describeCheck(watch, searching.busy)}</Progress>
            {watch.doubtful.length > 0 && <Doubtful watch={watch} onAdded={readAdded} />}
            {watch.offers.length > 0 && (
              <>
                <Offers watch={watch} onChange={loaded.reload} />
                <PriceHistory watch={watch} />
              </>
            )}
            <div class="columns wide">
              <Candidates watch={watch} onAdded={readAdded} />
              <Section title="Alerts">
                <AlertList
                  key={watch.checkedAt}
                  filter={{ kind: "price", name }}
                  none={<p class="hint">This product has raised none.</p>}
                />
              </Section>
            </div>
          </>
        )}
      </Await>
    </Page>
  );
}
