import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { link } from "../app/address.ts";
import { Badge, OutLink, Time } from "../ui/data.tsx";
import { Changes, Difference } from "../ui/difference.tsx";

export type Alert = ReplyOf<"GET /api/alerts">["alerts"][number];

const SOURCES: Record<Alert["source"]["kind"], { label: string; href(source: Alert["source"]): string }> = {
  watch: { label: "Watch", href: ({ name }) => link(["watches", name]) },
  price: { label: "Price watch", href: ({ name }) => link(["prices", name]) },
  search: { label: "Saved search", href: ({ topic }) => link(topic ? ["topics", topic, "saved"] : ["topics"]) },
};

function Deliveries({ deliveries }: Pick<Alert, "deliveries">): JSX.Element {
  if (deliveries.length === 0) return <Badge>No recipient</Badge>;
  return (
    <div class="row">
      {deliveries.map(({ to, status, error }) => {
        if (status === "sent")
          return (
            <Badge key={to} tone="good">
              Sent to {to}
            </Badge>
          );
        if (status === "failed")
          return (
            <Badge key={to} tone="bad">
              Not sent to {to}
            </Badge>
          );
        return (
          <Badge key={to} tone={error ? "warn" : "plain"}>
            Waiting for {to}
          </Badge>
        );
      })}
    </div>
  );
}

export function AlertItem({ alert, showSource }: { alert: Alert; showSource: boolean }): JSX.Element {
  const { subject, message, at, source, changes = [], items = [], difference = [], deliveries } = alert;
  const unsaid = message.split("\n").filter((line) => !subject.includes(line));
  return (
    <li class="stack tight">
      <div class="row apart">
        <strong class="grow">{subject}</strong>
        <Deliveries deliveries={deliveries} />
      </div>
      <p class="hint">
        <Time at={at} />
        {showSource && (
          <>
            {" · "}
            {SOURCES[source.kind].label} <a href={SOURCES[source.kind].href(source)}>{source.name}</a>
          </>
        )}
      </p>

      {deliveries.map(
        ({ to, status, error }) =>
          status === "failed" && (
            <p key={to} class="fault">
              {to}: {error}
            </p>
          ),
      )}
      <details>
        <summary>Details</summary>
        <div class="stack tight">
          {unsaid.length > 0 && <p class="as-written">{unsaid.join("\n")}</p>}
          <Changes changes={changes} />
          {items.map(({ title, url, detail }) => (
            <p key={url ?? title}>
              <OutLink url={url}>{title}</OutLink> <span class="hint">{detail}</span>
            </p>
          ))}
          {difference.length > 0 && <Difference parts={difference} />}
          {alert.url && (
            <p>
              <OutLink url={alert.url} />
            </p>
          )}
        </div>
      </details>
    </li>
  );
}
