import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { link } from "../app/address.ts";
import { Badge } from "../ui/data.tsx";
import { Empty, NewLink } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Await } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { CrawlBadge } from "./crawl-badge.tsx";
import { isChanging, type Topic } from "./draft.ts";

const BUSY_REFRESH_MS = 2000;
const IDLE_REFRESH_MS = 30_000;

function TopicRow({ topic: { name, pages, definition, crawl } }: { topic: Topic }): JSX.Element {
  const terms = [...definition.defining, ...definition.positive].join(", ");
  return (
    <li class="row apart">
      <div class="grow">
        <a class="title-link" href={link(["topics", name])}>
          {definition.title || name}
        </a>
        <span class="hint one-line">{definition.description || terms || "Every page of its sites"}</span>
      </div>
      <div class="row">
        <span class="hint">{counted(pages, "page")}</span>
        {definition.public && <Badge>Public</Badge>}
        <CrawlBadge crawl={crawl} />
        <a class="button quiet" href={link(["search", name])} aria-label={`Search ${name}`}>
          Search
        </a>
      </div>
    </li>
  );
}

export function TopicListView(): JSX.Element {
  const loaded = useReply(
    "GET /api/topics",
    {},
    { refreshMs: ({ topics }) => (topics.some(isChanging) ? BUSY_REFRESH_MS : IDLE_REFRESH_MS) },
  );
  const add = <NewLink href="#/new-topic" label="New topic" />;
  return (
    <Page title="Topics" lead="The fields that you follow, each with its own crawl and search engine." actions={add}>
      <Await loaded={loaded}>
        {({ topics }) =>
          topics.length === 0 ? (
            <Empty title="No topics yet">
              Make one from a few words, or from pages that you like. Vortal crawls only what belongs to it.
            </Empty>
          ) : (
            <ul class="card divided">
              {topics.map((topic) => (
                <TopicRow key={topic.name} topic={topic} />
              ))}
            </ul>
          )
        }
      </Await>
    </Page>
  );
}
