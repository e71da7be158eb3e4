import type { JSX } from "preact";
import type { BodyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { useCanEdit } from "../app/session.ts";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/notice.tsx";
import type { Topic } from "./draft.ts";

type Order = NonNullable<BodyOf<"POST /api/topics/{topic}/crawl">["action"]>;

const ORDERS: Record<Topic["crawl"]["status"], Partial<Record<Order, string>>> = {
  idle: { start: "Start the crawl" },
  running: { pause: "Pause", stop: "Stop" },
  paused: { start: "Resume", stop: "Stop" },
  stopped: { start: "Crawl on", refresh: "Look for changes" },
  done: { start: "Crawl on", refresh: "Look for changes" },
};

/** Only a refresh asks again for a seed that has failed. */
const AFTER_FAILURE = { start: "Crawl new seeds", refresh: "Try again" };

export function CrawlControls({ crawl }: { crawl: Topic["crawl"] }): JSX.Element | null {
  const canEdit = useCanEdit();
  const ordering = useAction((action: Order) =>
    api("POST /api/topics/{topic}/crawl", { params: { topic: crawl.topic }, body: { action } }),
  );
  if (!canEdit) return null;
  return (
    <>
      {Object.entries(crawl.failure ? AFTER_FAILURE : ORDERS[crawl.status]).map(([order, label], place) => (
        <Button
          key={place}
          kind={order === "start" && crawl.status !== "done" ? "primary" : undefined}
          busy={ordering.busy}
          onClick={() => ordering.run(order as Order)}
        >
          {label}
        </Button>
      ))}
      <Problem error={ordering.error} />
    </>
  );
}
