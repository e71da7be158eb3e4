import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BodyOf } from "../../shared/api/types.ts";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, RemoveButton } from "../ui/dialog.tsx";
import { useDraft } from "../ui/draft.ts";
import { Form, TextField } from "../ui/form.tsx";
import { counted, formatNumber } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Progress } from "../ui/progress.tsx";

type Action = Omit<BodyOf<"POST /api/watch-actions">, "names">;

/** What the API takes in one request. */
const BATCH = 1000;
const DONE = { pause: "Paused", resume: "Resumed", remove: "Removed", tag: "Changed the tags of" };

const watches = (count: number): string => counted(count, "watch", "watches");

const batchesOf = (names: string[]): string[][] =>
  Array.from({ length: Math.ceil(names.length / BATCH) }, (_, at) => names.slice(at * BATCH, (at + 1) * BATCH));

async function act(chosen: string[], action: Action): Promise<string> {
  const errors: string[] = [];
  for (const names of batchesOf(chosen)) {
    const { failed } = await api("POST /api/watch-actions", { body: { ...action, names } });
    errors.push(...failed.map(({ name, error }) => `${name}: ${error}`));
  }
  return [`${DONE[action.action]} ${watches(chosen.length - errors.length)}.`, ...errors.slice(0, 10)].join("\n");
}

async function check(chosen: string[]): Promise<string> {
  let changed = 0;
  for (const names of batchesOf(chosen)) {
    const results = await finishJob(await api("POST /api/watch-checks", { body: { names } }));
    changed += results.filter((result) => result.changed).length;
  }
  return `Checked ${watches(chosen.length)}: ${formatNumber(changed)} changed.`;
}

function TagForm({ names, onDone }: { names: string[]; onDone(outcome: string): void }): JSX.Element {
  const { value, bind } = useDraft({ add: "", remove: "" });
  const saving = useAction(() => act(names, { action: "tag", ...value }).then(onDone));
  return (
    <Form action={saving}>
      <TextField label="Tags to add" hint="Separated by commas." {...bind("add")} />
      <TextField label="Tags to remove" {...bind("remove")} />
      <Problem error={saving.error} />
      <Button submit kind="primary" busy={saving.busy}>
        Change tags
      </Button>
    </Form>
  );
}

/** What can be done to the selected watches, and how it went. */
export function ListActions({ names, onChange }: { names: string[]; onChange(): void }): JSX.Element {
  const [tagging, setTagging] = useState(false);
  const acting = useAction((work: () => Promise<string>) => work().finally(onChange));
  const button = (label: string, work: () => Promise<string>): JSX.Element => (
    <Button disabled={acting.busy} onClick={() => acting.run(work)}>
      {label}
    </Button>
  );
  function tagged(outcome: string): void {
    setTagging(false);
    void acting.run(async () => outcome);
  }
  return (
    <>
      {(names.length > 0 || acting.done || acting.error) && (
        <div class="save-bar stack tight">
          <Progress of={acting}>Working</Progress>
          <Problem error={acting.error} />
          {acting.result && <Notice>{acting.result}</Notice>}
          {names.length > 0 && (
            <div class="row" role="toolbar" aria-label="Selected watches">
              <strong class="grow">{formatNumber(names.length)} selected</strong>
              {button("Check now", () => check(names))}
              {button("Pause", () => act(names, { action: "pause" }))}
              {button("Resume", () => act(names, { action: "resume" }))}
              <Button onClick={() => setTagging(true)}>Tags</Button>
              <RemoveButton
                what={watches(names.length)}
                remove={() => acting.run(() => act(names, { action: "remove" }))}
              >
                Their history and downloads go with them.
              </RemoveButton>
            </div>
          )}
        </div>
      )}
      {tagging && (
        <Dialog title={`Tags of ${watches(names.length)}`} onClose={() => setTagging(false)}>
          <TagForm names={names} onDone={tagged} />
        </Dialog>
      )}
    </>
  );
}
