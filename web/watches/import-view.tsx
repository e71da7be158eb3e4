import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { packForImport } from "../../shared/import/condense.ts";
import { NotifyField } from "../alerts/notify-field.tsx";
import { api, fieldError } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { useDraft, withoutBlanks } from "../ui/draft.ts";
import { Checkbox, FileField, Form, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import { ImportReport } from "./import-report.tsx";

type Report = ReplyOf<"POST /api/watch-imports">;

const BLANK = { base64: [] as File[], every: "", tags: "", notify: "", ignoreRobots: false };

/** A backup's snapshots never leave the browser. */
async function send({ base64: [file], ...options }: typeof BLANK, dryRun: boolean): Promise<Report> {
  if (!file) throw fieldError("base64", "Choose a file.");
  const base64 = await packForImport(file).catch((error: Error) => {
    throw fieldError("base64", error.message);
  });
  const watches: Report["watches"] = [];
  for (let from: number | undefined; ; ) {
    const report: Report = await api("POST /api/watch-imports", {
      body: { ...withoutBlanks(options), base64, dryRun, from },
    });
    watches.push(...report.watches);
    from = report.next;
    if (from === undefined) return { ...report, watches };
  }
}

export function ImportView(): JSX.Element {
  const { value, bind } = useDraft(BLANK);
  const importing = useAction(() => send(value, false));
  const previewing = useAction(async () => {
    importing.reset();
    return { of: value, report: await send(value, true) };
  });
  const preview = previewing.result?.of === value ? previewing.result.report : undefined;
  const count = preview?.watches.filter(({ status }) => status === "new").length ?? 0;
  const next = importing.done ? (
    <a class="button primary" href="#/watches">
      See the watches
    </a>
  ) : (
    count > 0 && (
      <Button kind="primary" busy={importing.busy} onClick={() => importing.run()}>
        Import {counted(count, "watch", "watches")}
      </Button>
    )
  );
  return (
    <Page
      title="Import watches"
      lead="You see what would come across before anything is saved."
      back={{ href: "#/watches", label: "Watches" }}
    >
      <div class="card">
        <Form action={previewing}>
          <FileField
            label="File"
            hint="A changedetection.io backup, urlwatch’s or webchanges’ YAML, OPML from a feed reader, or a list of addresses."
            {...bind("base64")}
          />
          <details>
            <summary>Schedule, tags and recipients</summary>
            <div class="stack">
              <div class="columns">
                <TextField label="Check every" placeholder="1h" {...bind("every")} />
                <TextField label="Tags" hint="Given to every watch." {...bind("tags")} />
              </div>
              <NotifyField {...bind("notify")} />
              <Checkbox label="Ignore robots.txt" hint="The other programs do not read it." {...bind("ignoreRobots")} />
            </div>
          </details>
          <Problem error={previewing.error} />
          <div class="row">
            <Button submit kind={preview ? undefined : "primary"} busy={previewing.busy}>
              Preview
            </Button>
            <Progress of={previewing}>Reading the file</Progress>
          </div>
        </Form>
      </div>
      {preview && (
        <Section title={importing.done ? "Imported" : "What would be imported"} actions={next}>
          <Progress of={importing}>Importing</Progress>
          <Problem error={importing.error} />
          <ImportReport report={importing.result ?? preview} />
        </Section>
      )}
    </Page>
  );
}
