import type { ComponentChildren, JSX } from "preact";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Icon } from "../ui/icon.tsx";
import { Page, Tabs } from "../ui/page.tsx";
import type { Topic } from "./draft.ts";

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
