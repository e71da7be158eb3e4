import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { api } from "../api/client.ts";
import { useAction, useJob } from "../api/use-action.ts";
import { useRevision } from "../api/use-revision.ts";
import { Button } from "../ui/button.tsx";
import { useDraft } from "../ui/draft.ts";
import { Checkbox, Form, TextField } from "../ui/form.tsx";
import { LOCAL_TIME_ZONE } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { TestOutcome } from "./test-outcome.tsx";

interface Props {
  settings: ReplyOf<"GET /api/alerts/settings">;
  onSaved(): void;
}

export function MailSettings({ settings: { mail, recipients, digest, revision }, onSaved }: Props): JSX.Element {
  const { value, bind, change } = useDraft({
    smtpUrl: "",
    from: "",
    recipients: recipients.join(", "),
    hasDigest: digest !== null,
    at: digest?.at ?? "08:00",
    timezone: digest?.timezone ?? LOCAL_TIME_ZONE,
  });
  const query = useRevision(revision);
  async function store(): Promise<void> {
    const body = {
      smtpUrl: value.smtpUrl.trim() || undefined,
      from: value.from.trim() || undefined,
      recipients: recipientsIn(value.recipients),
      digest: value.hasDigest ? { at: value.at.trim(), timezone: value.timezone.trim(), to: digest?.to } : null,
    };
    query.revision = (await api("POST /api/alerts/settings", { query, body })).revision;
    change({ smtpUrl: "" });
    onSaved();
  }
  const saving = useAction(store);
  const test = useJob(() => store().then(() => api("POST /api/alerts/test", { body: { to: [] } })));
  const server = mail.server ? `Mail goes through ${mail.server}.` : "No mail server is set, so no mail is sent.";
  return (
    <Section title="Mail" lead={server}>
      <Form action={saving}>
        <div class="columns">
          {!mail.fixed.includes("smtpUrl") && (
            <TextField
              label={mail.server ? "Another mail server" : "Mail server"}
              type="password"
              hint="smtps://user:password@mail.example.org"
              {...bind("smtpUrl")}
            />
          )}
          <TextField label="From" placeholder={mail.from} disabled={mail.fixed.includes("from")} {...bind("from")} />
        </div>
        <TextField
          label="Default recipients"
          inputMode="email"
          hint="Addresses or names of webhooks, for alerts that name nobody."
          {...bind("recipients")}
        />
        <Checkbox label="Gather mail into one digest a day" {...bind("hasDigest")} />
        {value.hasDigest && (
          <div class="columns">
            <TextField label="Time of day" {...bind("at")} />
            <TextField label="Time zone" {...bind("timezone")} />
          </div>
        )}
        <div class="row">
          <Button submit kind="primary" busy={saving.busy}>
            Save
          </Button>
          <Button busy={test.busy} onClick={() => test.run()}>
            Save and send a test
          </Button>
        </div>
        <Problem error={saving.error} />
        {saving.done && <Notice tone="good">Saved.</Notice>}
        <TestOutcome test={test} />
      </Form>
    </Section>
  );
}
