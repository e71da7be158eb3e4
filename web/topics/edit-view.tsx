import type { JSX } from "preact";
import { urlsIn } from "../../shared/text/addresses.ts";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { go, link } from "../app/address.ts";
import { RemoveButton } from "../ui/dialog.tsx";
import { Editor } from "../ui/editor.tsx";
import { counted, nameFrom, shortUrl } from "../ui/format.ts";
import { useKeptDraft } from "../ui/kept-draft.ts";
import { Await } from "../ui/notice.tsx";
import { Page, Section } from "../ui/page.tsx";
import { About, useDescribed } from "./about.tsx";
import { CrawlSettings } from "./crawl-settings.tsx";
import { BLANK_TOPIC, definitionOf, draftOf, type Topic, type TopicDraft } from "./draft.ts";
import { Seeds } from "./seeds.tsx";
import { SuggestTerms } from "./suggest-terms.tsx";
import { TermLists } from "./term-lists.tsx";
import { TopicPage } from "./topic-page.tsx";
import { TryUrl } from "./try-url.tsx";

function TopicForm({ initial, saved }: { initial: TopicDraft; saved?: Topic }): JSX.Element {
  const draft = useKeptDraft(initial, saved?.revision);
  const { query } = draft;
  const described = useDescribed(draft.value, saved?.definition);
  const { title, description, seeds } = draft.value;
  const site = shortUrl(urlsIn(seeds)[0] ?? "")
    .replace(/^.*@/, "")
    .split("/")[0];
  const defaultName = saved
    ? undefined
    : nameFrom(title || described.data?.terms[0]?.term || description || site || "");
  const saving = useAction(async () => {
    const body = definitionOf({ ...draft.value, name: draft.value.name.trim() || (defaultName ?? "") });
    const { name } = await api("POST /api/topics", { query, body });
    // Should the crawl not start, its view offers to start it, and says why it cannot.
    if (!saved) await api("POST /api/topics/{topic}/crawl", { params: { topic: name }, body: {} }).catch(() => {});
    go(link(["topics", name]));
  });
  const remove = (): Promise<void> =>
    api("DELETE /api/topics/{topic}", { params: { topic: saved!.name } })
      .then(draft.forget)
      .then(() => go("#/topics"));
  const removal = saved && (
    <RemoveButton what={saved.name} remove={remove}>
      The topic goes, with its {counted(saved.pages, "page")} and its saved searches.
    </RemoveButton>
  );
  return (
    <Editor draft={draft} saving={saving} saveLabel={saved ? "Save" : "Save and crawl"} removal={removal}>
      <About draft={draft} described={described} defaultName={defaultName} />
      <Section
        title="Terms"
        lead="Most important first: drag a term by its handle, or move it with the arrow keys. With no terms, Vortal goes by the description. With neither, every page of the seeds’ sites is on topic."
      >
        <TermLists draft={draft} />
        <SuggestTerms draft={draft} hasPages={Boolean(saved?.pages)} />
      </Section>
      <div class="columns wide even">
        <Seeds draft={draft} />
        <TryUrl draft={draft.value} />
      </div>
      <CrawlSettings draft={draft} />
    </Editor>
  );
}

export function NewTopicView({ query: { about, seeds = "" } }: ViewProps): JSX.Element {
  return (
    <Page title="New topic" back={{ href: "#/topics", label: "Topics" }}>
      <TopicForm initial={{ ...BLANK_TOPIC, description: about, seeds: urlsIn(seeds).join("\n") }} />
    </Page>
  );
}

export function EditTopicView({ name }: ViewProps): JSX.Element {
  const topic = useReply("GET /api/topics/{topic}", { params: { topic: name } });
  return (
    <TopicPage name={name} topic={topic.data}>
      <Await loaded={topic}>{(saved) => <TopicForm initial={draftOf(saved.definition)} saved={saved} />}</Await>
    </TopicPage>
  );
}
