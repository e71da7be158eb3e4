import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ResultOf } from "../../shared/api/types.ts";
import { ApiError, api, finishJob } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useLoad } from "../api/use-load.ts";
import { link, type ViewProps } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { Badge, OutLink } from "../ui/data.tsx";
import { Empty } from "../ui/empty.tsx";
import { Await, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { GroundsList } from "./grounds.tsx";
import { TopicPage, useTopic } from "./topic-page.tsx";

type Doubtful = ResultOf<"POST /api/topics/{topic}/review">;

const ANSWERS = [
  { key: "y", label: "On topic", onTopic: true },
  { key: "n", label: "Off topic", onTopic: false },
  { key: "s", label: "Skip", onTopic: undefined },
];

/** Asks about the pages one at a time. The keys work while the focus is here, where it starts. */
function Questions({ topic, pages, onMore }: { topic: string; pages: Doubtful[]; onMore(): void }): JSX.Element {
  const [at, setAt] = useState(0);
  const page = pages[at];
  const answering = useAction(async (onTopic: boolean | undefined) => {
    if (onTopic !== undefined)
      await api("POST /api/topics/{topic}/marks", { params: { topic }, body: { id: page!.id, onTopic } });
    setAt(at + 1);
  });
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.focus(), []);
  if (!page) {
    return (
      <Empty title="That was the last" next={<Button onClick={onMore}>Review more</Button>}>
        The other pages are judged again by your marks, which are listed under{" "}
        <a href={link(["topics", topic])}>Crawl</a>.
      </Empty>
    );
  }
  function onKeyDown(event: KeyboardEvent): void {
    const answer = ANSWERS.find(({ key }) => key === event.key.toLowerCase());
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (answer && isPlain && !answering.busy) void answering.run(answer.onTopic);
  }
  return (
    <Section
      title={`Is this page on topic? ${at + 1} of ${pages.length}`}
      lead="Vortal is least sure of these pages, and learns from each mark."
    >
      <form ref={form} class="review" aria-label="Review" tabIndex={-1} onKeyDown={onKeyDown}>
        <div class="row">
          {ANSWERS.map(({ key, label, onTopic }) => (
            <Button key={key} aria-keyshortcuts={key} onClick={() => answering.busy || answering.run(onTopic)}>
              {label} <kbd>{key.toUpperCase()}</kbd>
            </Button>
          ))}
        </div>
        <Problem error={answering.error} />
        <article aria-live="polite">
          <h3>
            <OutLink url={page.url}>{page.title || page.url}</OutLink>{" "}
            <Badge tone={page.onTopic ? "good" : "plain"}>{page.onTopic ? "Kept" : "Left out"}</Badge>
          </h3>
          <p>{page.excerpt}</p>
          <GroundsList grounds={page} />
        </article>
      </form>
    </Section>
  );
}

export function ReviewView({ name }: ViewProps): JSX.Element {
  const topic = useTopic(name).data;
  const [round, setRound] = useState(0);
  const loaded = useLoad([name, round], async (signal) =>
    finishJob(await api("POST /api/topics/{topic}/review", { params: { topic: name }, body: {} }), signal),
  );
  // A site search has nothing to review, which is no fault.
  const refusal = loaded.error instanceof ApiError && loaded.error.status === 400 && loaded.error.message;
  return (
    <TopicPage name={name} topic={topic}>
      {refusal ? (
        <Empty title="Nothing to review" next={<a href={link(["topics", name, "edit"])}>Go to its definition</a>}>
          {refusal}
        </Empty>
      ) : (
        <Await loaded={loaded.pending ? { ...loaded, data: undefined } : loaded}>
          {(pages) =>
            pages.length > 0 ? (
              <Questions topic={name} pages={pages} onMore={() => setRound(round + 1)} />
            ) : (
              <Empty title="Nothing to review">Pages come up for review once the topic has been crawled.</Empty>
            )
          }
        </Await>
      )}
    </TopicPage>
  );
}
