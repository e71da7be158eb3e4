import type { ComponentChildren, JSX } from "preact";
import { type Loaded, useReply } from "../api/use-load.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Icon } from "../ui/icon.tsx";
import { Page, Tabs } from "../ui/page.tsx";
import { isChanging, type Topic } from "./draft.ts";

const BUSY_REFRESH_MS = 1000;
const IDLE_REFRESH_MS = 30_000;

/** A topic, followed closely while its pages change. */
export const useTopic = (name: string): Loaded<Topic> =>
  useReply(
    "GET /api/topics/{topic}",
    { params: { topic: name } },
    { refreshMs: (topic) => (isChanging(topic) ? BUSY_REFRESH_MS : IDLE_REFRESH_MS) },
  );

/** The heading and tabs that a topic's views share. */
export function TopicPage({
  name,
  topic,
  children,
}: {
  name: string;
  topic?: Topic;
  children: ComponentChildren;
}): JSX.Element {
  const tabs = [
    { href: link(["topics", name]), label: "Crawl" },
    ...(useCanEdit() ? [{ href: link(["topics", name, "review"]), label: "Review" }] : []),
    { href: link(["topics", name, "edit"]), label: "Definition" },
    { href: link(["topics", name, "saved"]), label: "Saved searches" },
    { href: link(["topics", name, "share"]), label: "Share" },
  ];
  const actions = (
    <>
      {topic?.definition.public && (
        <a class="button" href={link(["portal", name])}>
          Public page
        </a>
      )}
      <a class="button" href={link(["search", name])}>
        <Icon name="search" />
        Search it
      </a>
    </>
  );
  return (
    <Page title={name} back={{ href: "#/topics", label: "Topics" }} actions={actions}>
      <Tabs label="This topic" tabs={tabs} />
      {children}
    </Page>
  );
}
