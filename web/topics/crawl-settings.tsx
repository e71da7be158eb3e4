import type { JSX } from "preact";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";

import { ProxyField } from "../ui/proxy-field.tsx";

import { type Render, RenderField } from "../ui/render-field.tsx";

import type { TopicDraft } from "./draft.ts";

const SCOPES: Record<string, string> = {
  "": "As suits the topic",
  web: "The whole web",
  "seed-hosts": "Only the seeds’ sites",
};
const GONE: Record<string, string> = { keep: "Keep it searchable", purge: "Take it out" };
const ORDERS: Record<string, string> = {
  "best-first": "Best links first",
  "breadth-first": "Breadth first, seed by seed",
};

export function CrawlSettings({ draft }: { draft: Draft<TopicDraft> }): JSX.Element {
  const { crawl } = draft.value;
  const setting = <Value extends string | boolean>(key: keyof typeof crawl, otherwise: Value) => ({
    name: `crawl.${key}`,
    value: (crawl[key] ?? otherwise) as Value,
    onChange: (value: Value) => draft.change({ crawl: { ...crawl, [key]: value } }),
  });
  return (
    <Section title="Crawl">
      <div class="columns">
        <TextField
          label="Page budget"
          inputMode="decimal"
          placeholder="5000"
          hint="The most pages fetched in one run."
          {...setting<string>("maxPages", "")}
        />
        <SelectField
          label="Where it may go"
          options={SCOPES}
          hint="By default a site search keeps to its sites, and any other topic may leave them."
          {...setting<string>("scope", "")}
        />
        <TextField
          label="Refresh every"
          placeholder="1d"
          hint="Such as 12h or 7d, or never."
          {...draft.bind("refresh")}
        />
      </div>
      <details>
        <summary>Paths and languages</summary>
        <div class="columns">
          <TextField
            label="Only these paths"
            rows={2}
            code
            placeholder="/docs/**"
            hint="One to a line. * is any name, and ** any run of folders."
            {...setting<string>("include", "")}
          />
          <TextField
            label="Never these paths"
            rows={2}
            code
            placeholder="/docs/old/**"
            hint="These win. A change applies to stored pages too."
            {...setting<string>("exclude", "")}
          />
          <TextField
            label="Languages"
            placeholder="All"
            hint="Codes such as en, de."
            {...setting<string>("languages", "")}
          />
        </div>
      </details>
      <details>
        <summary>Signing in, proxy and encoding</summary>
        <div class="columns wide">
          <TextField
            label="Headers"
            rows={2}
            code
            hint="One to a line. Like the cookie, they are kept secret and go to the first seed’s site alone."
            {...setting<string>("headers", "")}
          />
          <TextField label="Cookie" type="password" {...setting<string>("cookie", "")} />
          <ProxyField {...setting<string>("proxy", "")} />
          <TextField
            label="Encoding"
            placeholder="As each page says"
            hint="Such as windows-1251, for pages that cannot be read without it."
            {...setting<string>("encoding", "")}
          />
        </div>
      </details>
      <details>
        <summary>Fine tuning</summary>
        <div class="columns">
          <SelectField label="Order" options={ORDERS} {...setting<string>("order", "best-first")} />
          <TextField
            label="Threshold"
            inputMode="decimal"
            hint="The least relevance of a page on topic, from 0 to 1."
            {...setting<string>("threshold", "")}
          />
          <TextField
            label="Overshoot"
            inputMode="decimal"
            hint="How many off-topic pages in a row are followed."
            {...setting<string>("overshoot", "")}
          />
          <SelectField label="When a page has gone" options={GONE} {...setting<string>("gone", "keep")} />
          <RenderField {...setting<Render>("render", "auto")} />
          <Checkbox label="Read sitemaps" {...setting<boolean>("sitemaps", true)} />
        </div>
      </details>
    </Section>
  );
}
