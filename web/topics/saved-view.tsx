import type { JSX } from "preact";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { useDraft } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { Form, TextField } from "../ui/form.tsx";
import { Await, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { TopicPage } from "./topic-page.tsx";

function SaveSearch({ topic, q, onSaved }: { topic: string; q: string; onSaved(): void }): JSX.Element {
  const { value, bind, change } = useDraft({ q, name: "", notify: "" });
  const saving = useAction(async () => {
    const body = { q: value.q, name: value.name.trim() || undefined, notify: recipientsIn(value.notify) };
    await api("POST /api/topics/{topic}/saved-searches", { params: { topic }, body });
    change({ q: "", name: "" });
    onSaved();
  });
  return (
    <Section title="Save a search">
      <Form action={saving}>
        <TextField label="Query" required {...bind("q")} />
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

export function SavedSearchesView({ name: topic, query }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const overview = useReply("GET /api/topics/{topic}", { params: { topic } });
  const loaded = useReply("GET /api/topics/{topic}/saved-searches", { params: { topic } });
  const remove = (name: string): Promise<void> =>
    api("DELETE /api/topics/{topic}/saved-searches/{name}", { params: { topic, name } }).then(loaded.reload);
  return (
    <TopicPage name={topic} topic={overview.data}>
      <div class="columns wide">
        <Await loaded={loaded}>
          {({ searches }) =>
            searches.length === 0 ? (
              <Empty title="No search is saved">
                Save one, and you are told whenever a crawl finds a new page that matches it.
              </Empty>
            ) : (
              <ul class="card divided" aria-label="Saved searches">
                {searches.map(({ name, q, notify }) => (
                  <li key={name} class="row">
                    <div class="grow">
                      <a class="title-link" href={link(["search", topic], { q, sort: "newest" })}>
                        {q}
                      </a>
                      <p class="hint">
                        {name} · tells {notify.join(", ") || "the default recipients"}
                      </p>
                    </div>
                    {canEdit && (
                      <RemoveButton quiet what={name} remove={() => remove(name)}>
                        You will no longer hear of its new matches.
                      </RemoveButton>
                    )}
                  </li>
                ))}
              </ul>
            )
          }
        </Await>
        {canEdit && <SaveSearch topic={topic} q={query.q ?? ""} onSaved={loaded.reload} />}
      </div>
    </TopicPage>
  );
}
