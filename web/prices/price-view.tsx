import type { JSX } from "preact";
import { AlertList } from "../alerts/alert-list.tsx";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Time } from "../ui/data.tsx";
import { Await, Notice, Problem, Waiting } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Candidates } from "./candidates.tsx";
import { formatMoney, type PriceWatch } from "./money.ts";
import { Offers } from "./offers.tsx";
import { PriceHistory } from "./price-history.tsx";

const refreshMs = ({ checkedAt, paused }: PriceWatch): number => (checkedAt || paused ? 15_000 : 1000);

export function PriceView({ name }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const params = { name };
  const loaded = useReply("GET /api/prices/{name}", { params }, { refreshMs });
  async function check(discover = false): Promise<void> {
    await finishJob(await api("POST /api/prices/{name}/check", { params, body: { discover } }));
    loaded.reload();
  }
  const checking = useAction(check);
  const searching = useAction(() => check(true));
  const pausing = useAction((order: "pause" | "resume") =>
    api(`POST /api/prices/{name}/${order}`, { params }).then(loaded.reload),
  );
  const watch = loaded.data;
  const actions = watch && (
    <>
      {canEdit && (
        <>
          <Button busy={checking.busy} onClick={() => checking.run()}>
            Check now
          </Button>
          <Button busy={searching.busy} onClick={() => searching.run()}>
            Look for shops
          </Button>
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
    </>
  );
  return (
    <Page title={watch?.product ?? name} lead={lead} back={{ href: "#/prices", label: "Prices" }} actions={actions}>
      <Problem error={checking.error ?? searching.error ?? pausing.error} />
      <Await loaded={loaded}>
        {(watch) => (
          <>
            {watch.problems.length > 0 && <Notice tone="warn">{watch.problems.join("\n")}</Notice>}
            {!watch.checkedAt && !watch.paused && <Waiting>Finding the shops and reading their prices…</Waiting>}
            {watch.offers.length > 0 && (
              <>
                <Offers watch={watch} onChange={loaded.reload} />
                <PriceHistory watch={watch} />
              </>
            )}
            <div class="columns wide">
              <Candidates watch={watch} onAdded={async () => (watch.paused ? loaded.reload() : check())} />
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
