import type { JSX } from "preact";
import { ApiError } from "../api/client.ts";
import { useReply } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { Empty } from "../ui/empty.tsx";
import { Await } from "../ui/notice.tsx";
import { Page, useTitle } from "../ui/page.tsx";
import { Searcher } from "./searcher.tsx";

const REFRESH_MS = 15_000;

/** A public topic as its visitors see it: its own title, and nothing else of Vortal. */
export function PortalView({ name, query }: ViewProps): JSX.Element {
  const about = useReply("GET /api/topics/{topic}/about", { params: { topic: name } }, { refreshMs: () => REFRESH_MS });
  const title = about.data?.title || name;
  useTitle(query.q ? `${query.q} · ${title}` : title);
  if (about.error instanceof ApiError && about.error.status === 401) {
    return (
      <Page title="Not open to visitors">
        <Empty title="No public topic has this address" next={<a href="#/">Sign in</a>}>
          Check the link. If the topic is yours, make it public in its definition.
        </Empty>
      </Page>
    );
  }
  return (
    <Await loaded={about}>
      {({ description, pages }) => (
        <div class="page">
          <header class="stack tight">
            <h1>{title}</h1>
            {description && <p class="lead">{description}</p>}
          </header>
          <Searcher topic={name} pages={pages} edition={String(pages)} query={query} visitor />
        </div>
      )}
    </Await>
  );
}
