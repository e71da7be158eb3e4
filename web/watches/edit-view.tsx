import "./watches.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api, fieldError, finishJob } from "../api/client.ts";
import { useAction, useJob } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { go, link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { RemoveButton } from "../ui/dialog.tsx";
import { Editor } from "../ui/editor.tsx";
import { formatMoment } from "../ui/format.ts";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Await } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { blankWatch, definitionOf, draftOf, repeatedName, requestOf, type WatchDraft } from "./draft.ts";
import { PatternBuilder } from "./pattern-builder.tsx";
import { requireTimes, ScheduleFields } from "./schedule-fields.tsx";
import { ScriptBuilder } from "./script-builder.tsx";
import { TaskBuilder } from "./task-builder.tsx";
import { useTrial } from "./use-trial.ts";

/** How long saving waits for the first check before it moves on. */
const FIRST_CHECK_MS = 4000;

/** The paper's four builders: task, pattern, script and schedule. */
function WatchForm({ initial, revision }: { initial: WatchDraft; revision?: string }): JSX.Element {
  const canEdit = useCanEdit();
  const draft = useKeptDraft(initial, revision);
  const savedName = initial.name || undefined;
  const request = requestOf(draft.value);
  const opened = useRef("");
  const opening = useJob(() => {
    opened.current = JSON.stringify(request);
    return api("POST /api/watch-drafts/copy", { body: { ...request, name: savedName } });
  });
  useEffect(() => {
    if (draft.value.url && canEdit) void opening.run();
  }, []);
  // The page is asked for again only in the way that opened it, and so never with a password that is half typed.
  const copy = opened.current === JSON.stringify(request) ? opening.result?.[0] : undefined;
  const trial = useTrial(draft.value, savedName, copy !== undefined);
  const { query } = draft;
  const saving = useAction(async () => {
    requireTimes(draft.value);
    const repeated = repeatedName(draft.value);
    if (repeated !== undefined)
      throw fieldError(`values.${repeated}`, `Two values are named “${repeated}”. Rename one.`);
    const body = definitionOf(draft.value);
    const { name, paused } = (await api("POST /api/watches", { query, body })).watches[0]!;
    // Checked at once, so that its view opens on what it reads, or on why it cannot.
    if (!paused) {
      await api("POST /api/watches/{watch}/check", { params: { watch: name } })
        .then((ticket) => finishJob(ticket, AbortSignal.timeout(FIRST_CHECK_MS)))
        .catch(() => {});
    }
    go(link(["watches", name]));
  });
  const remove = (): Promise<void> =>
    api("DELETE /api/watches/{watch}", { params: { watch: initial.name } })
      .then(draft.forget)
      .then(() => go("#/watches"));
  const removal = savedName && (
    <RemoveButton what={savedName} remove={remove}>
      The watch goes, with its history and the pages that it kept.
    </RemoveButton>
  );
  return (
    <Editor draft={draft} saving={saving} saveLabel={savedName ? "Save" : "Start watching"} removal={removal}>
      <TaskBuilder draft={draft} isSaved={!!savedName} opening={opening} trial={trial} />
      <PatternBuilder draft={draft} copy={copy} trial={trial} />
      <ScriptBuilder draft={draft} trial={trial} />
      <Section
        title="Schedule"
        lead={trial.nextRuns.length > 0 ? `Next: ${trial.nextRuns.map(formatMoment).join("; ")}.` : "When to look."}
      >
        <ScheduleFields value={draft.value} onChange={draft.change} usual="1h" faultAt={trial.faultAt} />
        <NotifyField {...draft.bind("notify")} fault={trial.faultAt("notify")} />
      </Section>
    </Editor>
  );
}

export function NewWatchView({ query }: ViewProps): JSX.Element {
  return (
    <Page title="New watch" back={{ href: "#/watches", label: "Watches" }}>
      <WatchForm key={query.url} initial={blankWatch(query.url ?? "")} />
    </Page>
  );
}

export function EditWatchView({ name }: ViewProps): JSX.Element {
  const watch = useReply("GET /api/watches/{watch}", { params: { watch: name } });
  return (
    <Page title={`Edit ${name}`} back={{ href: link(["watches", name]), label: name }}>
      <Await loaded={watch}>
        {({ definition, revision }) => <WatchForm initial={draftOf(definition)} revision={revision} />}
      </Await>
    </Page>
  );
}
