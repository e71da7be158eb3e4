import "./home.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useReply } from "../api/use-load.ts";
import { link, type ViewProps } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/empty.tsx";
import { counted, formatMoment } from "../ui/format.ts";
import { Await, Notice } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { noteLook, sinceLastLook } from "./last-look.ts";
import { BrokenThings, ChangedWatches, FallenPrices, NewPages, type News } from "./news.tsx";
import { StartBox } from "./start-box.tsx";
import { Welcome } from "./welcome.tsx";

const SPANS = { "": "My last look", "1d": "A day", "7d": "A week", "30d": "A month" };
const FIRST_VISIT = "7d";
const CRAWLING_REFRESH_MS = 3000;
const REFRESH_MS = 60_000;

const hasNews = ({ topics, watches, prices }: News): boolean =>
  topics.some(({ newPages }) => newPages > 0) || watches.changed + prices.fell.length > 0;

function Happenings({ news }: { news: News }): JSX.Element {
  const { topics, watches, prices } = news;
  if (!hasNews(news)) {
    return (
      <Empty title="Nothing is new">
        Vortal follows {counted(topics.length, "topic")}, {counted(watches.total, "watch", "watches")} and{" "}
        {counted(prices.total, "product")} for you.
      </Empty>
    );
  }
  return (
    <div class="news">
      {watches.changed > 0 && <ChangedWatches watches={watches} />}
      {prices.fell.length > 0 && <FallenPrices prices={prices} />}
      {topics.map((topic) => topic.newPages > 0 && <NewPages key={topic.name} topic={topic} />)}
    </div>
  );
}

function Home({ news, span, onSeen }: { news: News; span: string; onSeen(): void }): JSX.Element {
  const canEdit = useCanEdit();
  const seen = !span && hasNews(news) && (
    <Button icon="tick" onClick={onSeen}>
      Mark as seen
    </Button>
  );
  return (
    <Page title="What happened" lead={`Since ${formatMoment(news.since)}.`} actions={seen}>
      <nav class="row" aria-label="How far back">
        {Object.entries(SPANS).map(([since, label]) => (
          <a key={since} class="chip" href={link([], { since })} aria-current={since === span || undefined}>
            {label}
          </a>
        ))}
      </nav>
      {!news.scheduleKept && <Notice tone="warn">No server keeps the schedule, so nothing is being checked.</Notice>}
      {news.broken.length > 0 && <BrokenThings {...news} />}
      <Happenings news={news} />
      {canEdit && (
        <Section title="Follow something new" lead="A subject, a page or a product.">
          <StartBox />
        </Section>
      )}
    </Page>
  );
}

export function HomeView({ query: { since: span = "" } }: ViewProps): JSX.Element {
  const [lastLook, setLastLook] = useState(sinceLastLook);
  const loaded = useReply(
    "GET /api/home",
    { query: { since: span || String(lastLook ?? FIRST_VISIT) } },
    { refreshMs: ({ topics }) => (topics.some(({ crawling }) => crawling) ? CRAWLING_REFRESH_MS : REFRESH_MS) },
  );
  const { data, pending } = loaded;
  useEffect(() => {
    if (data && !pending && !span) noteLook(data.since, data.at);
  }, [data]);
  return (
    <Await loaded={loaded}>
      {(news) =>
        news.topics.length + news.watches.total + news.prices.total === 0 ? (
          <Welcome />
        ) : (
          <Home news={news} span={span} onSeen={() => setLastLook(news.at)} />
        )
      }
    </Await>
  );
}
