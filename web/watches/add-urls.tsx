import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useDraft, withoutBlanks } from "../ui/draft.ts";
import { Form, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/notice.tsx";

function UrlsForm({ onSaved }: { onSaved(): void }): JSX.Element {
  const { value, bind } = useDraft({ urls: "", every: "", css: "", tags: "", notify: "" });
  const saving = useAction(() => api("POST /api/watch-urls", { body: withoutBlanks(value) }).then(onSaved));
  return (
    <Form action={saving}>
      <TextField
        label="Addresses"
        required
        rows={4}
        inputMode="url"
        hint="Pages or feeds, one a line."
        {...bind("urls")}
      />
      <div class="columns">
        <TextField label="Check every" placeholder="1h" {...bind("every")} />
        <TextField label="Tags" {...bind("tags")} />
      </div>
      <TextField label="Part of the page" code hint="A CSS selector. Empty means all of it." {...bind("css")} />
      <NotifyField {...bind("notify")} />
      <Problem error={saving.error} />
      <Button submit kind="primary" busy={saving.busy}>
        Watch them
      </Button>
    </Form>
  );
}

/** Watches for several addresses at once, each named after its address. */
export function AddUrls({ onSaved }: { onSaved(): void }): JSX.Element {
  const [open, setOpen] = useState(false);
  function saved(): void {
    setOpen(false);
    onSaved();
  }
  return (
    <>
      <Button onClick={() => setOpen(true)}>Add addresses</Button>
      {open && (
        <Dialog title="Watch several addresses" onClose={() => setOpen(false)}>
          <UrlsForm onSaved={saved} />
        </Dialog>
      )}
    </>
  );
}
