import "./watches.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useLoad } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link, linkHere, replace } from "../app/address.ts";
import { Time } from "../ui/data.tsx";
import { Empty, NewLink } from "../ui/empty.tsx";
import { TextField } from "../ui/form.tsx";
import { counted, formatNumber, shortUrl } from "../ui/format.ts";
import { LongList } from "../ui/long-list.tsx";
import { Await } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { type Listing, listAllWatches, type WatchRow } from "./api.ts";
import { isBroken, NoSchedule, StateBadge } from "./state-badge.tsx";

const ROW_REM = 3.9;

/** A longer list costs more to read, so it is read less often. */
const refreshMs = ({ watches }: Listing): number => 10_000 + 20 * watches.length;

function Row({ watch }: { watch: WatchRow }): JSX.Element {
  const { name, url, reason, values, changedAt, nextRunAt } = watch;
  const readings = Object.entries(values).map(([label, { text }]) => `${label} ${text ?? "–"}`);
  return (
    <div class="watch-row">
      <div class="what">
        <a class="title-link one-line" href={link(["watches", name])}>
          {name}
        </a>
        <span class={`one-line ${isBroken(watch) ? "fault" : "hint"}`}>
          {reason ?? [...readings, shortUrl(url)].join(" · ")}
        </span>
      </div>
      <div>
        <StateBadge {...watch} />
      </div>
      <span class="hint changed">
        <span class="unseen">Last change: </span>
        <Time at={changedAt} otherwise="no change yet" />
      </span>
      <span class="hint wide-only">
        <span class="unseen">Next run: </span>
        <Time at={nextRunAt} otherwise="–" />
      </span>
    </div>
  );
}

function WatchList({ watches, filter }: { watches: WatchRow[]; filter: string }): JSX.Element {
  const shown = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const matching = watches.filter(({ name, url }) => `${name} ${url}`.toLowerCase().includes(wanted));
    return [...matching.filter(isBroken), ...matching.filter((watch) => !isBroken(watch))];
  }, [watches, filter]);
  const broken = shown.filter(isBroken).length;
  return (
    <div class="card stack">
      <div class="row apart">
        <p class="grow" role="status">
          <strong>{counted(shown.length, "watch", "watches")}</strong>
          {broken > 0 && `, ${formatNumber(broken)} broken`}
        </p>
        <div>
          <TextField
            label="Filter"
            hideLabel
            placeholder="Filter by name or address"
            value={filter}
            onChange={(q) => replace(linkHere({ q }))}
          />
        </div>
      </div>
      <div>
        <div class="watch-row heading hint" aria-hidden="true">
          <span>Watch</span>
          <span>State</span>
          <span>Last change</span>
          <span>Next run</span>
        </div>
        <LongList label="Watches" items={shown} rowHeight={ROW_REM} keyOf={({ name }) => name}>
          {(watch) => <Row watch={watch} />}
        </LongList>
      </div>
    </div>
  );
}

export function WatchListView({ query }: ViewProps): JSX.Element {
  const loaded = useLoad("watches", listAllWatches, { refreshMs });
  const add = <NewLink href="#/new-watch" label="New watch" />;
  return (
    <Page title="Watches" lead="Pages and values that are checked for you. Broken ones come first." actions={add}>
      {loaded.data?.scheduleKept === false && <NoSchedule />}
      <Await loaded={loaded}>
        {({ watches }) =>
          watches.length > 0 ? (
            <WatchList watches={watches} filter={query.q ?? ""} />
          ) : (
            <Empty title="Nothing is watched yet">
              Make a watch, give it an address, and click the cell, value or region that matters. You hear of it only
              when your rule says so.
            </Empty>
          )
        }
      </Await>
    </Page>
  );
}
