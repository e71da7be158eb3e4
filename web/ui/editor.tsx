import type { ComponentChildren, JSX } from "preact";
import type { Action } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "./button.tsx";
import { Form } from "./form.tsx";
import { Notice, Problem } from "./notice.tsx";

interface Props {
  saving: Action<[], unknown>;
  saveLabel: string;
  removal?: ComponentChildren;
  children: ComponentChildren;
}

/** A long form that defines something. A read-only token sees it and cannot change it. */
export function Editor({ saving, saveLabel, removal, children }: Props): JSX.Element {
  const canEdit = useCanEdit();
  return (
    <Form onSubmit={saving.run}>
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
