import type { JSX } from "preact";
import type { ViewProps } from "../app/address.ts";
import { Await } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { EmbedTag } from "../widget/embed-tag.tsx";
import { ExportButtons } from "../widget/export-buttons.tsx";
import { TopicPage, useTopic } from "./topic-page.tsx";

/** The ways to use a topic outside this app. */
export function ShareView({ name }: ViewProps): JSX.Element {
  const loaded = useTopic(name);
  return (
    <TopicPage name={name} topic={loaded.data}>
      <Await loaded={loaded}>
        {({ definition }) => (
          <div class="stack measure">
            <EmbedTag topic={name} isPublic={definition.public} />
            <Section
              title="In an assistant"
              lead="Give this address, with a token from Settings, to one that speaks the Model Context Protocol."
            >
              <pre>{new URL("mcp", location.href).href}</pre>
            </Section>
            <ExportButtons topic={name} />
          </div>
        )}
      </Await>
    </TopicPage>
  );
}
