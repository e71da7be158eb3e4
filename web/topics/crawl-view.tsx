import type { JSX } from "preact";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Chart } from "../ui/chart.tsx";
import { Stat } from "../ui/data.tsx";
import { counted, formatDistance, formatNumber, formatPercent } from "../ui/format.ts";
import { Await, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { AddSources } from "./add-sources.tsx";
import { CrawlControls } from "./crawl-controls.tsx";
import { NextLinks, Sites } from "./crawl-tables.tsx";
import type { Topic } from "./draft.ts";
import { Marks } from "./marks.tsx";
import { Skipped } from "./skipped.tsx";
import { TopicPage, useTopic } from "./topic-page.tsx";

const HEADINGS: Record<Topic["crawl"]["status"], string> = {
  idle: "Not crawled yet",
  running: "Crawling",
  paused: "Paused",
  stopped: "Stopped",
  done: "The crawl is done",
};

function standing({ status, purpose, ended, maxPages, idleUntil, nextRefreshAt }: Topic["crawl"]): string {
  const isRunning = status === "running";
  return [
    status === "idle" && "Start the crawl to fill this topic’s search engine.",
    isRunning && `Up to ${counted(maxPages, "page")}. Each can be found as soon as it is indexed.`,
    isRunning && idleUntil && `The sites asked for a pause, which ends ${formatDistance(idleUntil)}.`,
    status === "paused" && "What was fetched is kept, and it resumes where it left off.",
    isRunning && purpose?.startsWith("refresh") && "This run looks for changes to known pages.",
    ended === "budget" && "The page budget is spent.",
    ended === "exhausted" && "No promising link is left.",
    !isRunning && nextRefreshAt && `The next refresh is ${formatDistance(nextRefreshAt)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const runNote = ({ purpose, indexed }: Topic["crawl"]): string =>
  purpose?.startsWith("refresh") ? "To look for changes" : `${formatNumber(indexed)} on topic`;

function modelNote(model: string | undefined, backfilling: boolean): string {
  if (backfilling) return "By words, and soon by meaning";
  return model ? "By words and meaning" : "By words alone: no sentence model";
}

function HarvestCurve({ curve }: Pick<Topic["crawl"], "curve">): JSX.Element {
  const points = [...new Map(curve)]
    .filter(([fetched]) => fetched > 0)
    .sort(([a], [b]) => a - b)
    .map(([fetched, indexed]): [number, number] => [fetched, Math.min(1, indexed / fetched)]);
  return (
    <Section title="Harvest" lead="The share of fetched pages that were on topic, as the crawl went on.">
      <Chart
        summary="The harvest curve"
        across="Pages fetched"
        lines={[{ label: "On topic", points }]}
        range={[0, 1]}
        format={formatPercent}
      />
    </Section>
  );
}

function Crawl({ topic: { name, pages, model, crawl } }: { topic: Topic }): JSX.Element {
  const { status, fetched, pagesRead, waiting, failure, backfilling } = crawl;
  const trouble = crawl.trouble ?? failure;
  return (
    <>
      <Section
        title={failure ? "The crawl failed" : HEADINGS[status]}
        lead={!failure && standing(crawl)}
        actions={<CrawlControls crawl={crawl} />}
      >
        {trouble && (
          <Notice tone="bad">
            {trouble.replace(/\.?$/, ".")} <a href={link(["topics", name, "edit"])}>Edit the topic</a>
          </Notice>
        )}
        {crawl.looseTerms.map((loose) => (
          <Notice key={loose.term} tone="warn">
            {loose.advice} <a href={link(["topics", name, "edit"])}>Edit the topic</a>
          </Notice>
        ))}
        <dl class="stats">
          <Stat label="Searchable" note={pages > 0 && modelNote(model, backfilling)}>
            {formatNumber(pages)}
          </Stat>
          <Stat label="Read in all" note="On topic or not">
            {formatNumber(pagesRead)}
          </Stat>
          <Stat label={status === "running" ? "Fetched in this run" : "Fetched in the last run"} note={runNote(crawl)}>
            {formatNumber(fetched)}
          </Stat>
          <Stat label="Waiting">{formatNumber(waiting)}</Stat>
        </dl>
      </Section>
      {status !== "idle" && (
        <div class="columns wide even">
          {fetched > 0 && !failure && crawl.purpose === "crawl" && <HarvestCurve curve={crawl.curve} />}
          <Skipped crawl={crawl} />
          {crawl.sites.length > 0 && <Sites sites={crawl.sites} />}
          {crawl.next.length > 0 && <NextLinks links={crawl.next} />}
        </div>
      )}
      <Marks topic={name} />
      {useCanEdit() && <AddSources topic={name} />}
    </>
  );
}

export function CrawlView({ name }: ViewProps): JSX.Element {
  const loaded = useTopic(name);
  return (
    <TopicPage name={name} topic={loaded.data}>
      <Await loaded={loaded}>{(topic) => <Crawl topic={topic} />}</Await>
    </TopicPage>
  );
}
