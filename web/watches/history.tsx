import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { useReply } from "../api/use-load.ts";
import { usePages } from "../api/use-pages.ts";
import { linkHere } from "../app/address.ts";
import { Button } from "../ui/button.tsx";
import { Badge } from "../ui/data.tsx";
import { Changes, Difference } from "../ui/difference.tsx";
import { DownloadButton } from "../ui/download-button.tsx";
import { counted, formatMoment } from "../ui/format.ts";
import { Await, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import type { Watch } from "./api.ts";
import { ItemList } from "./item-list.tsx";
import { Screenshot } from "./screenshot.tsx";

type Version = ReplyOf<"GET /api/watches/{watch}/history/{version}">;

function captionOf({ state, changed, alerts, note, downloaded, version }: Version): string {
  const what = state !== "ok" ? state : changed ? "changed" : version === 1 ? "first look" : (note ?? "no change");
  return [what, alerts.length > 0 && counted(alerts.length, "alert"), downloaded && "kept"].filter(Boolean).join(" · ");
}

function VersionDetail({ watch, version }: { watch: string; version: string }): JSX.Element {
  const params = { watch, version };
  const loaded = useReply("GET /api/watches/{watch}/history/{version}", { params });
  return (
    <div class="stack">
      <Await loaded={loaded}>
        {({ at, reason, note, outcomes, changes, difference, page, alerts, screenshot }) => (
          <>
            <div class="row apart">
              <h3>{formatMoment(at)}</h3>
              {page && (
                <DownloadButton
                  label="Save the page"
                  fileName={watch}
                  operation="GET /api/watches/{watch}/history/{version}/page"
                  call={{ params }}
                />
              )}
            </div>
            {(reason ?? note) && <Notice tone={reason ? "bad" : "plain"}>{reason ?? note}</Notice>}
            {alerts.map(
              ({ message, items }, place) =>
                items && (
                  <div key={place} class="stack tight">
                    <h4 class="hint">{message}</h4>
                    <ItemList label="Items" items={items} />
                  </div>
                ),
            )}
            {!difference.some(({ kind }) => kind !== "same") ? (
              <Changes changes={changes} />
            ) : alerts.some(({ items }) => items) ? (
              <details>
                <summary>Word by word</summary>
                <Difference parts={difference} />
              </details>
            ) : (
              <Difference parts={difference} />
            )}
            {outcomes.map(({ rule, fired, why }, place) => (
              <p key={place}>
                <Badge tone={fired ? "good" : "plain"}>{fired ? "Fired" : "Did not fire"}</Badge>{" "}
                {rule && <code>{rule}</code>} <br />
                <span class="hint">{why}</span>
              </p>
            ))}
            {screenshot && <Screenshot key={version} params={params} />}
          </>
        )}
      </Await>
    </div>
  );
}

export function History({
  watch,
  chosen,
  downloadsOnly,
}: {
  watch: Watch;
  chosen?: string;
  downloadsOnly: boolean;
}): JSX.Element {
  const operation = downloadsOnly ? "GET /api/watches/{watch}/downloads" : "GET /api/watches/{watch}/history";
  const paged = usePages([operation, watch.checkedAt], (before: number | undefined, signal) =>
    api(operation, { params: { watch: watch.name }, query: { before }, signal }),
  );
  const toggle = (downloadsOnly ||
    watch.definition.download ||
    watch.definition.rules.some((rule) => /download/i.test(rule))) && (
    <a
      class="chip"
      aria-current={downloadsOnly || undefined}
      href={linkHere({ show: downloadsOnly ? "" : "downloads", version: "" })}
    >
      Only those kept for good
    </a>
  );
  return (
    <Section title="History" actions={toggle}>
      <Await loaded={paged}>
        {(pages) => {
          const versions = pages.flatMap((page) => page.versions);
          if (!versions[0])
            return <p class="hint">Nothing is kept yet. Each version that differs will be listed here.</p>;
          const shown = chosen ?? String(versions[0].version);
          return (
            <div class="versions">
              <nav aria-label="Versions">
                {versions.map((entry) => (
                  <a
                    key={entry.version}
                    href={linkHere({ version: entry.version })}
                    aria-current={String(entry.version) === shown || undefined}
                  >
                    {formatMoment(entry.at)}
                    <span class="hint one-line">{captionOf(entry)}</span>
                  </a>
                ))}
                {paged.showMore && (
                  <Button kind="quiet" onClick={paged.showMore}>
                    Show older versions
                  </Button>
                )}
              </nav>
              <VersionDetail watch={watch.name} version={shown} />
            </div>
          );
        }}
      </Await>
    </Section>
  );
}
