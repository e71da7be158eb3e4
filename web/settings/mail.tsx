import type { JSX } from "preact";
import type { BodyOf, ReplyOf } from "../../shared/api/types.ts";
import { recipientsIn } from "../../shared/text/addresses.ts";
import { NextDigest } from "../alerts/next-digest.tsx";
import { api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { Resumed } from "../ui/editor.tsx";
import { Checkbox, Form, TextField } from "../ui/form.tsx";
import { LOCAL_TIME_ZONE } from "../ui/format.ts";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import { TestOutcome } from "./test-outcome.tsx";

type Settings = ReplyOf<"GET /api/alerts/settings">;

const draftOf = ({ from, recipients, digest }: Settings) => ({
  smtpUrl: "",
  from: from ?? "",
  recipients: recipients.join(", "),
  hasDigest: digest !== null,
  at: digest?.at ?? "08:00",
  timezone: digest?.timezone ?? LOCAL_TIME_ZONE,
});

export function MailSettings({ settings }: { settings: Settings }): JSX.Element {
  const { mail, digest } = settings;
  const draft = useKeptDraft(draftOf(settings), settings.revision, "mail");
  const { value, bind, query } = draft;
  const store = (body: BodyOf<"POST /api/alerts/settings">): Promise<Settings> =>
    api("POST /api/alerts/settings", { query, body });
  const saving = useAction(async (withTest?: boolean) => {
    const saved = await store({
      // The server's address is never shown again, so an empty field keeps it.
      smtpUrl: value.smtpUrl.trim() || undefined,
      from: value.from.trim() || null,
      recipients: recipientsIn(value.recipients),
      digest: value.hasDigest
        ? { at: value.at.trim(), timezone: value.timezone.trim() || undefined, to: digest?.to }
        : null,
    });
    draft.restart(draftOf(saved), saved.revision);
    return withTest ? finishJob(await api("POST /api/alerts/test", { body: { to: [] } })) : [];
  });
  const isSettable = !mail.fixed.includes("smtpUrl");
  const removal = isSettable && mail.server && (
    <RemoveButton what="the mail server" remove={() => store({ smtpUrl: null }).then(saving.reset)}>
      Its address and password are deleted. Mail will wait until another is set.
    </RemoveButton>
  );
  const server = mail.server ? `Mail goes through ${mail.server}.` : "No mail server is set, so no mail is sent.";
  return (
    <Section title="Mail" lead={server} actions={removal}>
      <Form action={saving}>
        <Resumed draft={draft} />
        <div class="columns">
          {isSettable && (
            <TextField
              label={mail.server ? "Another mail server" : "Mail server"}
              type="password"
              hint="smtp://user:password@mail.example.org:587 for STARTTLS, or smtps:// with port 465."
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
            <TextField label="Time of day" {...bind("at")} name="digest.at" />
            <TextField label="Time zone" placeholder="UTC" {...bind("timezone")} name="digest.timezone" />
          </div>
        )}
        <div class="row">
          <Button submit kind="primary" busy={saving.busy}>
            Save
          </Button>
          <Button busy={saving.busy} onClick={() => saving.run(true)}>
            Save and send a test
          </Button>
        </div>
        <Progress of={saving}>Working</Progress>
        <Problem error={saving.error} />
        {saving.done && <Notice tone="good">Saved.</Notice>}
        <TestOutcome test={{ results: saving.result ?? [] }} />
      </Form>
      <NextDigest />
    </Section>
  );
}
