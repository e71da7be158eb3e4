import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useAction, useJob } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { useRevision } from "../api/use-revision.ts";
import { Button } from "../ui/button.tsx";
import { useDraft } from "../ui/draft.ts";
import { Form, SelectField, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import { Await, Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

type Status = ReplyOf<"GET /api/provider">;

const PROVIDERS: Record<Status["provider"], string> = {
  wikipedia: "Wikipedia (needs no key, finds no shops)",
  searxng: "SearXNG",
  brave: "Brave Search",
};

function ProviderForm({ status, onSaved }: { status: Status; onSaved(): void }): JSX.Element {
  const { value, bind, change } = useDraft({ provider: status.provider, url: status.url ?? "", key: "" });
  const query = useRevision(status.revision);
  async function store(): Promise<void> {
    const body = { ...value, key: value.key || undefined };
    query.revision = (await api("PUT /api/provider", { query, body })).revision;
    onSaved();
  }
  const saving = useAction(store);
  const test = useJob(() => store().then(() => api("POST /api/provider/test", { body: {} })));
  const [outcome] = test.results;
  return (
    <Form action={saving}>
      {status.overriddenBy.length > 0 && (
        <Notice>The server’s {status.overriddenBy.join(" and ")} takes the place of what is saved here.</Notice>
      )}
      <div class="columns">
        <SelectField
          label="Provider"
          options={PROVIDERS}
          value={value.provider}
          onChange={(provider) => change({ provider, url: "", key: "" })}
        />
        <TextField
          label="Address"
          inputMode="url"
          required={value.provider === "searxng"}
          placeholder={value.provider === "searxng" ? "https://searx.example.org" : "The provider’s own"}
          {...bind("url")}
        />
      </div>
      {value.provider === "brave" && (
        <TextField
          label="API key"
          type="password"
          hint={status.hasKey && "Leave it empty to keep the saved key."}
          {...bind("key")}
        />
      )}
      <div class="row">
        <Button submit kind="primary" busy={saving.busy}>
          Save
        </Button>
        <Button busy={test.busy} onClick={() => test.run()}>
          Save and try a search
        </Button>
      </div>
      <Problem error={saving.error ?? test.error} />
      {saving.done && <Notice tone="good">Saved.</Notice>}
      {outcome && (
        <Notice tone={outcome.ok ? "good" : "bad"}>
          {outcome.ok ? `The provider answered with ${counted(outcome.results.length, "result")}.` : outcome.error}
        </Notice>
      )}
    </Form>
  );
}

export function ProviderSettings(): JSX.Element {
  const loaded = useReply("GET /api/provider");
  return (
    <Section title="Search provider" lead="It finds seeds for topics, pages to rate and shops for prices.">
      <Await loaded={loaded}>{(status) => <ProviderForm status={status} onSaved={loaded.reload} />}</Await>
    </Section>
  );
}
