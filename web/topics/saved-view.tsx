import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useJob } from "../api/use-action.ts";
import { useReply } from "../api/use-load.ts";
import { link, type ViewProps } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Time } from "../ui/data.tsx";
import { RemoveButton } from "../ui/dialog.tsx";
import { Empty } from "../ui/empty.tsx";
import { counted } from "../ui/format.ts";
import { Await, Notice } from "../ui/notice.tsx";
import { NextRun } from "../ui/progress.tsx";
import { isChanging } from "./draft.ts";
import { SaveSearch } from "./save-search.tsx";
import { TopicPage, useTopic } from "./topic-page.tsx";

type Saved = ReplyOf<"GET /api/topics/{topic}/saved-searches">;

const REFRESH_MS = 30_000;

function SavedRow({ topic, search }: { topic: string; search: Saved["searches"][number] }): JSX.Element {
  const { name, q, notify, lastFound } = search;
  const remove = (): Promise<unknown> =>
    api("DELETE /api/topics/{topic}/saved-searches/{name}", { params: { topic, name } });
  return (
    <li class="row">
      <div class="grow">
        <a class="title-link" href={link(["search", topic], { q, sort: "newest" })}>
          {q}
        </a>
        <p class="hint">
          {name} · tells {notify.join(", ") || "the default recipients"}
        </p>
        <p class="hint">
          {lastFound ? (
            <a href="#/alerts">
              Found {counted(lastFound.pages, "new page")} <Time at={lastFound.at} />
            </a>
          ) : (
            "No new match so far"
          )}
        </p>
      </div>
      {useCanEdit() && (
        <RemoveButton quiet what={name} remove={remove}>
          You will no longer hear of its new matches.
        </RemoveButton>
      )}
    </li>
  );
}

function SavedList({ topic, saved, isHeld }: { topic: string; saved: Saved; isHeld: boolean }): JSX.Element {
  const checking = useJob(() => api("POST /api/topics/{topic}/saved-searches/check", { params: { topic } }));
  if (saved.searches.length === 0) {
    return (
      <Empty title="No search is saved">
        Save one, and you are told whenever a crawl finds a new page that matches it.
      </Empty>
    );
  }
  return (
    <div class="card stack">
      <ul class="divided" aria-label="Saved searches">
        {saved.searches.map((search) => (
          <SavedRow key={search.name} topic={topic} search={search} />
        ))}
      </ul>
      <NextRun at={saved.nextCheckAt} now={checking}>
        {checking.done && !isHeld && "Checked. "}The next check is
      </NextRun>
      {isHeld && <Notice>Pages are still being added. New matches are reported once that has ended.</Notice>}
    </div>
  );
}

export function SavedSearchesView({ name: topic, query }: ViewProps): JSX.Element {
  const canEdit = useCanEdit();
  const overview = useTopic(topic).data;
  const loaded = useReply(
    "GET /api/topics/{topic}/saved-searches",
    { params: { topic } },
    { refreshMs: () => REFRESH_MS },
  );
  return (
    <TopicPage name={topic} topic={overview}>
      <div class="columns wide">
        <Await loaded={loaded}>
          {(saved) => <SavedList topic={topic} saved={saved} isHeld={overview !== undefined && isChanging(overview)} />}
        </Await>
        {canEdit && <SaveSearch topic={topic} query={query} />}
      </div>
    </TopicPage>
  );
}
