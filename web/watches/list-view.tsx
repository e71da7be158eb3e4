import "./list.css";
import "./watches.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../api/use-load.ts";
import type { ViewProps } from "../app/address.ts";
import { link, linkHere, replace } from "../app/address.ts";
import { useCanEdit } from "../app/session.ts";
import { Time } from "../ui/data.tsx";
import { Empty, NewLink } from "../ui/empty.tsx";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import { counted, formatNumber, shortUrl } from "../ui/format.ts";
import { LongList } from "../ui/long-list.tsx";
import { Await } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { AddUrls } from "./add-urls.tsx";
import { type Listing, listAllWatches, type WatchRow } from "./api.ts";
import { ListActions } from "./list-actions.tsx";
import { isBroken, NoSchedule, StateBadge } from "./state-badge.tsx";

const ROW_REM = 3.9;

/** A longer list costs more to read, so it is read less often. */
const refreshMs = ({ watches }: Listing): number => 10_000 + 20 * watches.length;

function Row({ watch }: { watch: WatchRow }): JSX.Element {
  const { name, url, reason, tags, values, changedAt, nextRunAt } = watch;
  const readings = Object.entries(values).map(([label, { text }]) => `${label} ${text ?? "–"}`);
  return (
    <div class="watch-row">
      <div class="what">
        <a class="title-link one-line" href={link(["watches", name])}>
          {name}
        </a>
        <span class={`one-line ${isBroken(watch) ? "fault" : "hint"}`}>
          {reason ?? [...tags.map((tag) => `#${tag}`), ...readings, shortUrl(url)].join(" · ")}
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

interface ListProps {
  watches: WatchRow[];
  query: ViewProps["query"];
  onChange(): void;
}

function Filters({ watches, query }: Omit<ListProps, "onChange">): JSX.Element {
  const tags = [...new Set([...watches.flatMap((watch) => watch.tags), query.tag ?? ""])].filter(Boolean).sort();
  return (
    <div class="watch-filters">
      {tags.length > 0 && (
        <SelectField
          label="Tag"
          hideLabel
          options={{ "": "Any tag", ...Object.fromEntries(tags.map((tag) => [`#${tag}`, tag])) }}
          value={query.tag ? `#${query.tag}` : ""}
          onChange={(tag) => replace(linkHere({ tag: tag.slice(1) }))}
        />
      )}
      <TextField
        label="Filter"
        hideLabel
        placeholder="Filter"
        value={query.q}
        onChange={(q) => replace(linkHere({ q }))}
      />
    </div>
  );
}

function WatchList({ watches, query, onChange }: ListProps): JSX.Element {
  const canEdit = useCanEdit();
  const [selected, setSelected] = useState(new Set<string>());
  const shown = useMemo(() => {
    const wanted = (query.q ?? "").trim().toLowerCase();
    const matching = watches.filter(
      ({ name, url, tags }) =>
        `${name} ${url}`.toLowerCase().includes(wanted) && (!query.tag || tags.includes(query.tag)),
    );
    return [...matching.filter(isBroken), ...matching.filter((watch) => !isBroken(watch))];
  }, [watches, query.q, query.tag]);
  const broken = shown.filter(isBroken).length;
  // A watch that a filter hides is never acted on.
  const names = shown.map(({ name }) => name).filter((name) => selected.has(name));
  const select = (name: string, wanted: boolean): void =>
    setSelected(new Set(wanted ? [...selected, name] : [...selected].filter((other) => other !== name)));
  const selectable = (watch: WatchRow): JSX.Element => (
    <div class="selectable">
      <Checkbox
        label={`Select ${watch.name}`}
        hideLabel
        value={selected.has(watch.name)}
        onChange={(wanted) => select(watch.name, wanted)}
      />
      <Row watch={watch} />
    </div>
  );
  return (
    <div class="card stack">
      <div class="row apart">
        {canEdit && (
          <Checkbox
            label="Select all"
            hideLabel
            value={names.length > 0 && names.length === shown.length}
            onChange={(all) => setSelected(new Set(all ? shown.map(({ name }) => name) : []))}
          />
        )}
        <p class="grow" role="status">
          <strong>{counted(shown.length, "watch", "watches")}</strong>
          {broken > 0 && `, ${formatNumber(broken)} broken`}
        </p>
        <Filters watches={watches} query={query} />
      </div>
      <div>
        <div class={`watch-row heading hint ${canEdit ? "selectable-heading" : ""}`} aria-hidden="true">
          <span>Watch</span>
          <span>State</span>
          <span>Last change</span>
          <span>Next run</span>
        </div>
        <LongList label="Watches" items={shown} rowHeight={ROW_REM} keyOf={({ name }) => name}>
          {(watch) => (canEdit ? selectable(watch) : <Row watch={watch} />)}
        </LongList>
      </div>
      <ListActions names={names} onChange={onChange} />
    </div>
  );
}

export function WatchListView({ query }: ViewProps): JSX.Element {
  const loaded = useLoad("watches", listAllWatches, { refreshMs });
  const actions = useCanEdit() && (
    <>
      <a class="button" href="#/import-watches">
        Import
      </a>
      <AddUrls onSaved={loaded.reload} />
      <NewLink href="#/new-watch" label="New watch" />
    </>
  );
  return (
    <Page title="Watches" lead="Pages and values that are checked for you. Broken ones come first." actions={actions}>
      {loaded.data?.scheduleKept === false && <NoSchedule />}
      <Await loaded={loaded}>
        {({ watches }) =>
          watches.length > 0 ? (
            <WatchList watches={watches} query={query} onChange={loaded.reload} />
          ) : (
            <Empty title="Nothing is watched yet">
              Make a watch, give it an address, and click the cell, value or region that matters. You hear of it only
              when your rule says so. Or import the watches that you have in another program.
            </Empty>
          )
        }
      </Await>
    </Page>
  );
}
