import type { JSX } from "preact";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import { type Draft, toggled } from "../ui/draft.ts";
import { Checkbox, TextField } from "../ui/form.tsx";
import { shortUrl } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import type { TopicDraft } from "./draft.ts";

export function Seeds({ draft }: { draft: Draft<TopicDraft> }): JSX.Element {
  const { description, defining, positive, negative } = draft.value;
  const finding = useJob(() =>
    api("POST /api/seeds", { body: { topic: { description, defining, positive, negative } } }),
  );
  const found = finding.results.filter((result) => "url" in result);
  const failure = finding.results.find((result) => "error" in result);
  const chosen = urlsIn(draft.value.seeds);
  const choose = (seeds: string[]): void => draft.change({ seeds: seeds.join("\n") });
  return (
    <Section title="Seeds" lead="Where the crawl starts. With none, the search provider is asked for some.">
      <TextField label="Seeds" hideLabel rows={3} placeholder="One address to a line" {...draft.bind("seeds")} />
      <div class="row">
        <Button busy={finding.busy} onClick={() => finding.run()}>
          Find seeds to review
        </Button>
        {found.length > 0 && (
          <Button onClick={() => choose([...new Set([...chosen, ...found.map(({ url }) => url)])])}>
            Use them all
          </Button>
        )}
      </div>
      <Progress of={finding}>Asking the search provider</Progress>
      <Problem error={finding.error} />
      {failure && (
        <Notice tone="bad">
          {failure.error} <a href="#/settings">Check the search provider</a>
        </Notice>
      )}
      {finding.result?.length === 0 && <Notice>The provider found nothing. Try more common terms.</Notice>}
      {found.length > 0 && (
        <ul class="divided scrolling" aria-label="Proposed seeds">
          {found.map(({ url, title, snippet }) => (
            <li key={url}>
              <Checkbox
                label={title || url}
                hint={[shortUrl(url), snippet].filter(Boolean).join(" · ")}
                value={chosen.includes(url)}
                onChange={(wanted) => choose(toggled(chosen, url, wanted))}
              />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
