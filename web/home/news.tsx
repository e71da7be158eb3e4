import type { JSX } from "preact";
import type { ReplyOf } from "../../shared/api/types.ts";
import { link } from "../app/address.ts";
import { formatMoney } from "../prices/money.ts";
import { Badge, OutLink, Time } from "../ui/data.tsx";
import { capitalised, counted, formatNumber, shortUrl } from "../ui/format.ts";
import { Section } from "../ui/page.tsx";

export type News = ReplyOf<"GET /api/home">;

const KINDS: Record<News["broken"][number]["kind"], { label: string; href(name: string): string }> = {
  topic: { label: "Topic", href: (name) => link(["topics", name]) },
  watch: { label: "Watch", href: (name) => link(["watches", name]) },
  price: { label: "Price watch", href: (name) => link(["prices", name]) },
  delivery: { label: "Alerts", href: () => link(["alerts"]) },
};

export function BrokenThings({ broken, moreBroken }: Pick<News, "broken" | "moreBroken">): JSX.Element {
  return (
    <Section title="Broken">
      <ul class="divided">
        {broken.map(({ kind, name, reason }) => (
          <li key={kind + name}>
            <a class="title-link" href={KINDS[kind].href(name)}>
              {name}
            </a>{" "}
            <Badge tone="bad">{KINDS[kind].label}</Badge>
            <p class="hint">{capitalised(reason)}</p>
          </li>
        ))}
      </ul>
      {moreBroken > 0 && <a href="#/watches">And {formatNumber(moreBroken)} more</a>}
    </Section>
  );
}

export function NewPages({ topic }: { topic: News["topics"][number] }): JSX.Element {
  const { name, title, newPages, newest, crawling } = topic;
  const browse = (
    <a class="button quiet" href={link(["search", name])} aria-label={`Browse ${title}`}>
      Browse
    </a>
  );
  return (
    <Section title={title} lead={`${counted(newPages, "new page")}${crawling ? " so far" : ""}`} actions={browse}>
      <ul class="divided">
        {newest.map(({ id, url, title }) => (
          <li key={id}>
            <OutLink url={url} class="title-link">
              {title || shortUrl(id)}
            </OutLink>
            {url && <span class="hint one-line">{shortUrl(url)}</span>}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ChangedWatches({ watches: { total, changed, latest } }: Pick<News, "watches">): JSX.Element {
  return (
    <Section title="Changed" lead={`${formatNumber(changed)} of ${counted(total, "watch", "watches")}`}>
      <ul class="divided">
        {latest.map(({ name, url, changedAt, values, summary }) => (
          <li key={name} class="news-row">
            <a class="title-link" href={link(["watches", name])}>
              {name}
            </a>
            <span class="hint">
              <Time at={changedAt} />
            </span>
            <span class="hint one-line">
              {summary ||
                Object.entries(values)
                  .map(([value, { text }]) => `${value} ${text ?? "not found"}`)
                  .join(" · ") ||
                shortUrl(url)}
            </span>
          </li>
        ))}
      </ul>
      {changed > latest.length && <a href="#/watches">And {formatNumber(changed - latest.length)} more</a>}
    </Section>
  );
}

export function FallenPrices({ prices: { total, fell } }: Pick<News, "prices">): JSX.Element {
  return (
    <Section title="Cheaper" lead={`${formatNumber(fell.length)} of ${counted(total, "product")}`}>
      <ul class="divided">
        {fell.map(({ name, product, shop, url, was, amount, currency }) => (
          <li key={name} class="news-row">
            <a class="title-link" href={link(["prices", name])}>
              {product}
            </a>
            <strong class="number">{formatMoney(amount, currency)}</strong>
            <span class="hint">
              Was {formatMoney(was, currency)} at <OutLink url={url}>{shop}</OutLink>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
