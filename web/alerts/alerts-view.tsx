import type { JSX } from "preact";
import { unchecked } from "../../shared/api/client.ts";
import type { ViewProps } from "../app/address.ts";
import { link } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Empty } from "../ui/empty.tsx";
import { Page } from "../ui/page.tsx";
import { AlertList } from "./alert-list.tsx";
import { NextDigest } from "./next-digest.tsx";

const STATUSES = { "": "All", sent: "Sent", waiting: "Waiting", failed: "Failed" };

export function AlertsView({ query: { status } }: ViewProps): JSX.Element {
  const toSettings = useCanEdit() && (
    <a class="button" href="#/settings">
      Choose where alerts go
    </a>
  );
  const none = status ? (
    <Empty title="No alert is in this state" next={<a href="#/alerts">Show all alerts</a>}>
      Each alert is kept, whether or not it could be sent.
    </Empty>
  ) : (
    <Empty title="Nothing has needed telling">
      Alerts from watches, price watches and saved searches are listed here, with what became of each.
    </Empty>
  );
  return (
    <Page title="Alerts" lead="What Vortal had to tell you, and whether it arrived." actions={toSettings}>
      <nav class="row" aria-label="Show alerts by state">
        {Object.entries(STATUSES).map(([value, label]) => (
          <a
            key={value}
            class="chip"
            href={link(["alerts"], { status: value })}
            aria-current={value === (status ?? "") || undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <NextDigest />
      <AlertList filter={{ status: unchecked(status) }} none={none} class="card" />
    </Page>
  );
}
