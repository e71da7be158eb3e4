import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { Button } from "../ui/button.tsx";
import { withoutBlanks } from "../ui/draft.ts";
import { Resumed } from "../ui/editor.tsx";
import { Form, SelectField, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Await, Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

type Status = ReplyOf<"GET /api/provider">;

const PROVIDERS: Record<Status["provider"], string> = {
  wikipedia: "Wikipedia (needs no key, finds no shops)",
  searxng: "SearXNG",
  brave: "Brave Search",
};

const draftOf = ({ provider, url = "" }: Status) => ({ provider, url, key: "" });

function ProviderForm({ status }: { status: Status }): JSX.Element {
  const draft = useKeptDraft(draftOf(status), status.revision, "provider");
  const { value, bind, change, query } = draft;
  const saving = useAction(async (withTest?: boolean) => {
    const saved = await api("PUT /api/provider", { query, body: withoutBlanks(value) });
    draft.restart(draftOf(saved), saved.revision);
    return withTest ? (await finishJob(await api("POST /api/provider/test", { body: {} })))[0] : undefined;
  });
  const outcome = saving.result;
  return (
    <Form action={saving}>
      <Resumed draft={draft} />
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
        <Button busy={saving.busy} onClick={() => saving.run(true)}>
          Save and try a search
        </Button>
      </div>
      <Problem error={saving.error} />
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
      <Await loaded={loaded}>{(status) => <ProviderForm status={status} />}</Await>
    </Section>
  );
}
