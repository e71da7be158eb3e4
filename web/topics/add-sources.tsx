import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BodyOf, ResultOf } from "../../shared/api/types.ts";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api, fieldError, finishJob } from "../api/client.ts";
import { upload } from "../api/upload.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { urlSources } from "../ui/draft.ts";
import { FileField, Form, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Failures, Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";

const ADD = "POST /api/topics/{topic}/documents";
type Added = ResultOf<typeof ADD>;

export function AddSources({ topic }: { topic: string }): JSX.Element {
  const { value, bind, change } = useKeptDraft({ sources: "" });
  const [files, setFiles] = useState<File[]>([]);
  // A file field is emptied by making it anew.
  const [round, setRound] = useState(0);
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const add = async (sources: BodyOf<typeof ADD>["sources"]): Promise<Added[]> =>
    finishJob(await api(ADD, { params: { topic }, body: { sources } }));
  const addFile = (file: File): Promise<Added[]> =>
    upload(file)
      .then((source) => add([source]))
      .catch(({ message }: Error) => [{ indexed: 0, failures: [{ id: file.name, error: message }] }]);
  const adding = useAction(async (): Promise<Added> => {
    const urls = urlsIn(value.sources);
    if (urls.length + files.length === 0) throw fieldError("sources", "Give an address, or choose a file.");
    setProgress(undefined);
    const added = urls.length > 0 ? await add(urlSources(urls)) : [];
    for (const [done, file] of files.entries()) {
      setProgress({ done, total: files.length });
      added.push(...(await addFile(file)));
    }
    const failures = added.flatMap((each) => each.failures);
    change({ sources: urls.filter((url) => failures.some(({ id }) => id === url)).join("\n") });
    setFiles([]);
    setRound(round + 1);
    return { indexed: added.reduce((sum, { indexed }) => sum + indexed, 0), failures };
  });
  const { indexed = 0, failures = [] } = adding.result ?? {};
  return (
    <Section
      title="Add pages or files"
      lead="They are indexed as they are, on topic or not. Their links are not followed."
    >
      <Form action={adding}>
        <div class="columns">
          <TextField label="Addresses" rows={2} placeholder="One to a line" {...bind("sources")} />
          <FileField
            key={round}
            label="Files"
            multiple
            hint="PDF, Word, Excel, PowerPoint, OpenDocument, HTML or text, up to 10 MB each."
            value={files}
            onChange={setFiles}
          />
        </div>
        <div class="row">
          <Button submit busy={adding.busy}>
            Add them
          </Button>
          <Progress of={{ ...adding, progress }}>Reading</Progress>
        </div>
        <Problem error={adding.error} />
        {indexed > 0 && <Notice tone="good">{counted(indexed, "page")} can now be found.</Notice>}
        <Failures failures={failures} />
      </Form>
    </Section>
  );
}
