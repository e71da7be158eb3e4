import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { go, link, replace } from "../app/address.ts";
import { rememberedStore } from "../app/store.ts";
import { isChanging, type Topic } from "../topics/draft.ts";
import { Empty, NewLink } from "../ui/empty.tsx";
import { SelectField } from "../ui/form.tsx";
import { Await, Waiting } from "../ui/notice.tsx";
import { Page, useTitle } from "../ui/page.tsx";
import { ALL_TOPICS } from "./asking.ts";
import { Searcher } from "./searcher.tsx";

const lastTopic = rememberedStore("topic");

const BUSY_REFRESH_MS = 1500;
const IDLE_REFRESH_MS = 10_000;

function NoTopics(): JSX.Element {
  return (
    <Page title="Search">
      <Empty title="Start with a topic" next={<NewLink href="#/new-topic" label="Describe a topic" />}>
        Name the field that you follow in a few words. Vortal crawls only the pages that belong to it, and they become
        your own search engine.
      </Empty>
    </Page>
  );
}

export function SearchView({ name, query }: ViewProps): JSX.Element {
  const isSearched = (topic: Topic): boolean => name === ALL_TOPICS || name === topic.name;
  const loaded = useReply(
    "GET /api/topics",
    {},
    {
      refreshMs: ({ topics }) =>
        topics.some((topic) => isSearched(topic) && isChanging(topic)) ? BUSY_REFRESH_MS : IDLE_REFRESH_MS,
    },
  );
  const topics = loaded.data?.topics ?? [];
  const topic = topics.find((topic) => topic.name === name);
  const edition = topics
    .filter(isSearched)
    .map((topic) => [topic.pages, isChanging(topic)])
    .join();
  useTitle(`${query.q || "Search"} · Vortal`);
  useEffect(() => {
    if (topic) lastTopic.set(name);
    if (name || !topics[0]) return;
    const last = topics.find((topic) => topic.name === lastTopic.get());
    replace(link(["search", last?.name ?? (topics.length > 1 ? ALL_TOPICS : topics[0].name)], query));
  }, [loaded.data]);
  if (!name) return <Await loaded={loaded}>{() => topics.length === 0 && <NoTopics />}</Await>;
  return (
    <div class="page">
      <header class="row apart">
        <h1>{name === ALL_TOPICS ? "All topics" : topic?.definition.title || name}</h1>
        {topics.length > 1 && (
          <div>
            <SelectField
              label="Topic"
              hideLabel
              options={{ [ALL_TOPICS]: "All topics", ...Object.fromEntries(topics.map(({ name }) => [name, name])) }}
              value={name}
              onChange={(other) => go(link(["search", other], { q: query.q }))}
            />
          </div>
        )}
      </header>
      {topic?.crawl.status === "running" && (
        <Waiting>The crawl is running, and pages are added as they are found.</Waiting>
      )}
      {topic?.pages === 0 && topic.crawl.status !== "running" && !query.q ? (
        <Empty title="This topic has no pages yet" next={<a href={link(["topics", name])}>Go to its crawl</a>}>
          Pages can be found as soon as the crawl has fetched them.
        </Empty>
      ) : (
        <Searcher topic={name} pages={topic?.pages} edition={edition} query={query} />
      )}
    </div>
  );
}
