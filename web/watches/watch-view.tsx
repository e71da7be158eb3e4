import "./watches.css";
import type { JSX } from "preact";
import { AlertList } from "../alerts/alert-list.tsx";
import { api } from "../api/client.ts";
import { useAction, useJob } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { OutLink, Time } from "../ui/data.tsx";
import { capitalised, counted } from "../ui/format.ts";
import { Await, Notice, Problem, Waiting } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import type { Watch } from "./api.ts";
import { History } from "./history.tsx";
import { cronInWords } from "./schedule-fields.tsx";
import { NoSchedule, StateBadge } from "./state-badge.tsx";
import { Values } from "./values.tsx";

const refreshMs = ({ state }: Watch): number => (state === "new" ? 2000 : 15_000);

function Summary({ watch }: { watch: Watch }): JSX.Element {
  const { cron, timezone = "UTC", tags = [] } = watch.definition;
  const times = cron && cronInWords(cron);
  return (
    <>
      <p class="row hint">
        <StateBadge {...watch} />
        <span>
          Runs {times ? `${times} (${timezone})` : watch.schedule} · checked <Time at={watch.checkedAt} /> ·{" "}
          {watch.changedAt && "changed "}
          <Time at={watch.changedAt} otherwise="no change yet" /> · next{" "}
          <Time at={watch.nextRunAt} otherwise="when resumed" />
        </span>
        {tags.map((tag) => (
          <a key={tag} class="chip" href={link(["watches"], { tag })}>
            #{tag}
          </a>
        ))}
      </p>
      {watch.state === "new" && !watch.paused && watch.scheduleKept && (
        <Waiting>The first check is on its way…</Waiting>
      )}
      {!watch.scheduleKept && <NoSchedule />}
      {watch.reason && (
        <Notice tone="bad">
          {capitalised(watch.reason).replace(/[^.]$/, "$&.")}{" "}
          <a href={link(["watches", watch.name, "edit"])}>Edit the watch</a>
        </Notice>
      )}
    </>
  );
}

export function WatchView({ name, query }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const params = { watch: name };
  const loaded = useReply("GET /api/watches/{watch}", { params }, { refreshMs });
  const checking = useJob(() => api("POST /api/watches/{watch}/check", { params }));
  const pausing = useAction((order: "pause" | "resume") => {
    checking.reset();
    return api(`POST /api/watches/{watch}/${order}`, { params });
  });
  const paused = loaded.data?.paused;
  const actions = loaded.data && (
    <>
      {canEdit && (
        <>
          <Button busy={checking.busy} onClick={() => checking.run()}>
            Check now
          </Button>
          <Button busy={pausing.busy} onClick={() => pausing.run(paused ? "resume" : "pause")}>
            {paused ? "Resume" : "Pause"}
          </Button>
        </>
      )}
      <a class="button" href={link(["watches", name, "edit"])}>
        {canEdit ? "Edit" : "Definition"}
      </a>
    </>
  );
  const checked = checking.result?.[0];
  return (
    <Page
      title={name}
      lead={<OutLink url={loaded.data?.url} />}
      back={{ href: "#/watches", label: "Watches" }}
      actions={actions}
    >
      <Problem error={checking.error ?? pausing.error} />
      <Progress of={checking}>
        {loaded.data?.definition.steps ? "Going through the steps" : "Checking the page"}
      </Progress>
      {checked && checked.state !== "ok" && checked.reason !== loaded.data?.reason && (
        <Notice tone="warn">It could not be checked: {checked.reason}.</Notice>
      )}
      {checked?.state === "ok" && (
        <Notice tone="good">
          {checked.changed
            ? `It has changed, which raised ${counted(checked.alerts.length, "alert")}.`
            : "Checked: nothing has changed."}{" "}
          {checked.note}
        </Notice>
      )}
      <Await loaded={loaded}>
        {(watch) => (
          <>
            <Summary watch={watch} />
            <Values watch={watch} />
            <History watch={watch} chosen={query.version} downloadsOnly={query.show === "downloads"} />
            <Section title="Alerts">
              <AlertList
                key={watch.checkedAt}
                filter={{ kind: "watch", name }}
                none={<p class="hint">This watch has raised none.</p>}
              />
            </Section>
          </>
        )}
      </Await>
    </Page>
  );
}
