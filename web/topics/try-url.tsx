import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { formatPercent } from "../ui/format.ts";
import { Failures, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { UrlQuestion } from "../ui/url-question.tsx";
import { definitionOf, type TopicDraft } from "./draft.ts";

export function TryUrl({ draft }: { draft: TopicDraft }): JSX.Element {
  const trial = useJob((url: string) =>
    api("POST /api/topic-trials", { body: { url, definition: definitionOf({ ...draft, name: "draft" }) } }),
  );
  const verdict = trial.results.find((result) => "onTopic" in result);
  return (
    <Section title="Try a page" lead="See how the description and terms above would judge it. Nothing is stored.">
      <UrlQuestion label="A page to try" verb="Try it" action={trial} />
      <Failures failures={trial.results.filter((result) => "error" in result)} />
      {verdict && (
        <Notice tone={verdict.onTopic ? "good" : "warn"}>
          <strong>{verdict.onTopic ? "On topic" : "Off topic"}:</strong> {verdict.title || verdict.id}
          {"\n"}
          Its relevance is {formatPercent(verdict.relevance)}
          {verdict.defined
            ? ", and it holds a defining term."
            : `; the threshold is ${formatPercent(verdict.threshold)}.`}
        </Notice>
      )}
    </Section>
  );
}
