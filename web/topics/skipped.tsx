import type { JSX } from "preact";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { formatNumber, shortUrl } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { UrlQuestion } from "../ui/url-question.tsx";
import type { Topic } from "./draft.ts";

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
  const [answer] = asking.results;
  const reasons = Object.entries(skipped).sort(([, a], [, b]) => b.count - a.count);
  return (
    <Section title="Skipped" lead="Miss a page? Ask what became of it.">
      <UrlQuestion label="A page to ask about" verb="Why?" action={asking} />
      {answer && <Notice tone={answer.outcome === "indexed" ? "good" : "plain"}>{answer.explanation}</Notice>}
      {reasons.length > 0 && (
        <table aria-label="Skipped addresses, by reason">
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
