import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useAction, useJob } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, RemoveButton } from "../ui/dialog.tsx";
import { useDraft, withoutBlanks } from "../ui/draft.ts";
import { Checkbox, Form, SelectField, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { TestOutcome } from "./test-outcome.tsx";

type Webhook = ReplyOf<"POST /api/alerts/webhooks">;

const FORMATS: Record<Webhook["format"], string> = {
  slack: "Slack",
  discord: "Discord",
  teams: "Microsoft Teams",
  telegram: "Telegram",
  ntfy: "ntfy",
  json: "Signed JSON",
};

/** Where each service gives out its address. */
const HINTS: Record<Webhook["format"], string> = {
  slack: "An incoming webhook’s address.",
  discord: "From the channel’s settings, under Integrations.",
  teams: "Of a workflow that starts when a Teams webhook request is received.",
  telegram: "As in https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT.",
  ntfy: "The topic’s address, as in https://ntfy.sh/TOPIC.",
  json: "Your own service.",
};

const newKey = (): string => [...crypto.getRandomValues(new Uint32Array(6))].map((n) => n.toString(36)).join("");

function WebhookForm({ onSaved }: { onSaved(): void }): JSX.Element {
  const { value, bind, change } = useDraft({
    name: "",
    format: "slack" as Webhook["format"],
    url: "",
    key: "",
    replace: false,
  });
  const { format } = value;
  const saving = useAction(() => api("POST /api/alerts/webhooks", { body: withoutBlanks(value) }).then(onSaved));
  return (
    <Form action={saving}>
      <TextField label="Name" required hint="Write it wherever a mail address could stand." {...bind("name")} />
      <SelectField
        label="Format"
        options={FORMATS}
        {...bind("format")}
        onChange={(format) => change({ format, key: format === "json" ? newKey() : "" })}
      />
      <TextField label="URL" required inputMode="url" hint={`${HINTS[format]} It is kept secret.`} {...bind("url")} />
      {format === "json" && <TextField label="Signing key" code hint="Copy it to the receiver now." {...bind("key")} />}
      {format === "ntfy" && (
        <TextField label="Access token" type="password" hint="If the topic needs one." {...bind("key")} />
      )}
      <Checkbox label="Replace the webhook that has this name" {...bind("replace")} />
      <Problem error={saving.error} />
      <Button submit kind="primary" busy={saving.busy}>
        Save webhook
      </Button>
    </Form>
  );
}

export function WebhookSettings({ webhooks, onChange }: { webhooks: Webhook[]; onChange(): void }): JSX.Element {
  const [adding, setAdding] = useState(false);
  const test = useJob((name: string) => api("POST /api/alerts/test", { body: { to: [name] } }));
  const remove = (name: string): Promise<void> =>
    api("DELETE /api/alerts/webhooks/{name}", { params: { name } }).then(onChange);
  const added = (): void => {
    setAdding(false);
    onChange();
  };
  return (
    <Section
      title="Webhooks"
      lead="Post alerts to a chat, to your phone, or to a service of your own."
      actions={
        <Button icon="plus" onClick={() => setAdding(true)}>
          Add a webhook
        </Button>
      }
    >
      {webhooks.length > 0 && (
        <ul class="divided">
          {webhooks.map(({ name, format, host }) => (
            <li key={name} class="row">
              <p class="grow">
                <strong>{name}</strong> <span class="hint">{`${FORMATS[format]} · ${host}`}</span>
              </p>
              <Button
                kind="quiet"
                aria-label={`Send a test to ${name}`}
                busy={test.busy}
                onClick={() => test.run(name)}
              >
                Send a test
              </Button>
              <RemoveButton quiet what={name} remove={() => remove(name)}>
                Alerts that still wait for it will not be sent.
              </RemoveButton>
            </li>
          ))}
        </ul>
      )}
      <TestOutcome test={test} />
      {adding && (
        <Dialog title="Add a webhook" onClose={() => setAdding(false)}>
          <WebhookForm onSaved={added} />
        </Dialog>
      )}
    </Section>
  );
}
