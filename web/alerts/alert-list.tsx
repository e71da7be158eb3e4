import type { JSX } from "preact";
import type { QueryOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { usePages } from "../api/use-pages.ts";
import { Button } from "../ui/button.tsx";
import { Await } from "../ui/notice.tsx";
import { AlertItem } from "./alert-item.tsx";
import { DeliveryProblem } from "./delivery-problem.tsx";

interface Props {
  filter: QueryOf<"GET /api/alerts">;
  none: JSX.Element;
  class?: string;
}

const REFRESH_MS = 5000;

export function AlertList({ filter, none, class: look = "" }: Props): JSX.Element {
  const limit = filter.name ? 5 : 50;
  const paged = usePages(
    filter,
    (before: string | undefined, signal) => api("GET /api/alerts", { query: { ...filter, before, limit }, signal }),
    { refreshMs: () => REFRESH_MS },
  );
  return (
    <Await loaded={paged}>
      {(pages) => {
        const alerts = pages.flatMap((page) => page.alerts);
        const problems = filter.name ? [] : pages[0]!.problems;
        return (
          <div class="stack">
            {problems.map((problem) => (
              <DeliveryProblem key={problem.to} problem={problem} onChange={paged.reload} />
            ))}
            {alerts.length === 0 && !paged.showMore && none}
            {alerts.length > 0 && (
              <ol class={`divided ${look}`} aria-label="Alerts">
                {alerts.map((alert) => (
                  <AlertItem key={alert.id} alert={alert} showSource={!filter.name} />
                ))}
              </ol>
            )}
            {paged.showMore && (
              <Button busy={paged.pending} onClick={paged.showMore}>
                Show older alerts
              </Button>
            )}
          </div>
        );
      }}
    </Await>
  );
}
