import type { JSX } from "preact";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import type { Address } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { Form, TextField } from "../ui/form.tsx";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

const UNSAVED: Record<string, string> = { cluster: "the cluster", sense: "the sense", like: "the likeness to a page" };

export function SaveSearch({
  topic,
  query: { q = "", without },
}: {
  topic: string;
  query: Address["query"];
}): JSX.Element {
  const { value, bind, restart } = useKeptDraft({ q, name: "", notify: "" });
  const saving = useAction(async () => {
    const body = { q: value.q, name: value.name.trim() || undefined, notify: recipientsIn(value.notify) };
    await api("POST /api/topics/{topic}/saved-searches", { params: { topic }, body });
    restart({ ...value, q: "", name: "" }, "new");
  });
  const unsaved = without?.split(",").flatMap((name) => UNSAVED[name] ?? []) ?? [];
  return (
    <Section title="Save a search">
      <Form action={saving}>
        <TextField label="Query" required {...bind("q")} />
        {unsaved.length > 0 && value.q === q && (
          <Notice tone="warn">
            Only this query is saved, without {unsaved.join(" or ")} that you chose. Add a word to narrow it.
          </Notice>
        )}
        <TextField
          label="Name"
          placeholder="Optional"
          hint="Using a name again changes that search."
          {...bind("name")}
        />
        <NotifyField {...bind("notify")} />
        <Problem error={saving.error} />
        <Button submit kind="primary" busy={saving.busy}>
          Tell me of new matches
        </Button>
      </Form>
    </Section>
  );
}
