import type { ComponentChildren, JSX } from "preact";
import type { Action } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "./button.tsx";
import { Form } from "./form.tsx";
import type { KeptDraft } from "./kept-draft.ts";
import { Notice, Problem } from "./notice.tsx";

type Resumable = Pick<KeptDraft<object>, "isResumed" | "discard" | "forget">;

export function Resumed({ draft }: { draft: Resumable }): JSX.Element | null {
  if (!draft.isResumed) return null;
  return (
    <Notice>
      <div class="row apart">
        <span class="grow">These are the changes that you left unsaved.</span>
        <Button onClick={draft.discard}>Discard them</Button>
      </div>
    </Notice>
  );
}

interface Props {
  draft: Resumable;
  saving: Action<[], unknown>;
  saveLabel: string;
  removal?: ComponentChildren;
  children: ComponentChildren;
}

/** A long form that defines something. A read-only token sees it and cannot change it. */
export function Editor({ draft, saving, saveLabel, removal, children }: Props): JSX.Element {
  const canEdit = useCanEdit();
  async function run(): Promise<boolean> {
    const isSaved = await saving.run();
    if (isSaved) draft.forget();
    return isSaved;
  }
  return (
    <Form long action={{ ...saving, run }}>
      <Resumed draft={draft} />
      {!canEdit && <Notice>This token is read-only. To make changes, sign in as an admin.</Notice>}
      <fieldset class="stack" disabled={!canEdit}>
        {children}
      </fieldset>
      {canEdit && (
        <div class="save-bar stack tight">
          <Problem error={saving.error} />
          <div class="row apart">
            <Button submit kind="primary" busy={saving.busy}>
              {saveLabel}
            </Button>
            {removal}
          </div>
        </div>
      )}
    </Form>
  );
}
