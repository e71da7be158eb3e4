import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Feedback } from "../search/feedback.tsx";
import { formatNumber, shortUrl } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { UrlQuestion } from "../ui/url-question.tsx";
import type { Topic } from "./draft.ts";
import { GroundsList } from "./grounds.tsx";

type Reason = keyof Topic["crawl"]["skipped"];

const REASONS: Record<Reason, string> = {
  "off-topic": "Off topic",
  noindex: "Asked not to be indexed",
  duplicate: "Duplicates",
  redirect: "Redirects",
  robots: "Barred by robots.txt",
  "network-guard": "On private addresses",
  "size-limit": "Too large",
  "content-type": "Not pages",
  unreadable: "Unreadable",
  failed: "Could not be fetched",
  gone: "Gone",
  "out-of-scope": "Out of scope",
  language: "In other languages",
  trap: "In a crawler trap",
};

export function Skipped({ crawl: { topic, skipped } }: { crawl: Topic["crawl"] }): JSX.Element {
  const asking = useJob((url: string) => api("POST /api/topics/{topic}/why", { params: { topic }, body: { url } }));
  const canEdit = useCanEdit();
  const [answer] = asking.results;
  const reasons = Object.entries(skipped).sort(([, a], [, b]) => b.count - a.count);
  return (
    <Section title="Skipped" lead="Ask why a page was kept or left out.">
      <UrlQuestion label="A page to ask about" verb="Why?" action={asking} />
      {answer && <Notice tone={answer.outcome === "indexed" ? "good" : "plain"}>{answer.explanation}</Notice>}
      {answer?.grounds && <GroundsList grounds={answer.grounds} />}
      {answer?.grounds && canEdit && (
        <div class="row">
          <Feedback
            key={answer.url}
            topic={topic}
            id={answer.url}
            marked={answer.grounds.decidedBy === "mark" ? answer.outcome === "indexed" : undefined}
          />
        </div>
      )}
      {reasons.length > 0 && (
        <table>
          <caption class="eyebrow">Skipped in the latest run</caption>
          <tbody>
            {reasons.map(([reason, { count, example }]) => (
              <tr key={reason}>
                <td>
                  {REASONS[reason as Reason]}
                  <div class="hint">such as {shortUrl(example)}</div>
                </td>
                <td class="number">{formatNumber(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  );
}
