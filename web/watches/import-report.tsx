import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ReplyOf } from "../../shared/api/types.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/data.tsx";
import { formatNumber, shortUrl } from "../ui/format.ts";
import { Notice, type Tone } from "../ui/notice.tsx";

type Report = ReplyOf<"POST /api/watch-imports">;
type Entry = Report["watches"][number];

const PAGE = 100;
const FORMATS: Record<Report["format"], string> = {
  "changedetection.io": "A changedetection.io backup",
  urlwatch: "Jobs of urlwatch or webchanges",
  opml: "A list of feeds",
  list: "A list of addresses",
};
/** In the order shown: what needs a look comes first. */
const GROUPS: [label: string, tone: Tone, holds: (entry: Entry) => boolean][] = [
  ["skipped", "bad", ({ status }) => status === "skipped"],
  ["with a note", "warn", ({ notes }) => notes.length > 0],
  ["whole", "good", ({ status }) => status !== "exists"],
  ["already there", "plain", () => true],
];

const groupOf = (entry: Entry): number => GROUPS.findIndex(([, , holds]) => holds(entry));

function Row({ entry }: { entry: Entry }): JSX.Element {
  const { name, kind, url, paused, schedule, notify = [], notes } = entry;
  const [label, tone] = GROUPS[groupOf(entry)]!;
  const facts = [
    kind === "price" && "price watch",
    url && shortUrl(url),
    paused ? "paused" : schedule,
    notify.length > 0 && `to ${notify.join(", ")}`,
  ];
  return (
    <li class="stack tight">
      <div class="row apart">
        <strong class="grow">{name}</strong>
        <Badge tone={tone}>{label}</Badge>
      </div>
      {url && <p class="hint">{facts.filter(Boolean).join(" · ")}</p>}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </li>
  );
}

/** Each watch of a file, with what could not be carried over. */
export function ImportReport({ report: { format, watches, notes } }: { report: Report }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const groups = GROUPS.map((_, group) => watches.filter((entry) => groupOf(entry) === group));
  const counts = groups.flatMap(({ length }, group) =>
    length > 0 ? `${formatNumber(length)} ${GROUPS[group]![0]}` : [],
  );
  return (
    <>
      <Notice>{[`${FORMATS[format]}: ${counts.join(", ")}.`, ...notes].join("\n")}</Notice>
      <ul class="divided" aria-label="Watches in the file">
        {groups
          .flat()
          .slice(0, shown)
          .map((entry, at) => (
            <Row key={at} entry={entry} />
          ))}
      </ul>
      {watches.length > shown && <Button onClick={() => setShown(shown * 3)}>Show more</Button>}
    </>
  );
}
