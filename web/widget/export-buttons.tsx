import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exportParts } from "../../shared/api/client.ts";
import type { QueryOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { saveFile } from "../ui/download-button.tsx";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";

type Format = NonNullable<QueryOf<"GET /api/topics/{topic}/export">["format"]>;

const LABELS: [Format, string][] = [
  ["csv", "Text as CSV"],
  ["jsonl", "Text as JSON Lines"],
  ["warc.gz", "Copies as WARC"],
];

/** Downloads all of a topic's pages. The file is saved only once it is whole. */
export function ExportButtons({ topic }: { topic: string }): JSX.Element {
  const [progress, setProgress] = useState<{ done: number; total?: number }>();
  const [leaving] = useState(() => new AbortController());
  useEffect(() => () => leaving.abort(), []);
  const saving = useAction(async (format: Format) => {
    // A browser keeps blobs on disk when they are large.
    const parts: Blob[] = [];
    let done = 0;
    setProgress({ done });
    for await (const { base64, pages, left } of exportParts(topic, format, (call) =>
      api("GET /api/topics/{topic}/export", { ...call, signal: leaving.signal }),
    )) {
      const bytes = atob(base64);
      parts.push(new Blob([new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at))]));
      done += pages;
      setProgress({ done, total: done + left });
    }
    saveFile(parts, `${topic}.${format}`);
  });
  return (
    <Section title="Export" lead="Every page with its main text and dates, or the pages as they were served.">
      <div class="row">
        {LABELS.map(([format, label]) => (
          <Button key={format} aria-disabled={saving.busy} onClick={() => saving.busy || saving.run(format)}>
            {label}
          </Button>
        ))}
      </div>
      <Progress of={{ busy: saving.busy, progress }}>Exporting pages</Progress>
      <Problem error={saving.error} />
    </Section>
  );
}
