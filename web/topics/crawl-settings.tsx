import type { JSX } from "preact";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import type { TopicDraft } from "./draft.ts";

const SCOPES: Record<string, string> = {
  "": "The web, or with no terms the seeds’ sites",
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
        <SelectField label="Where it may go" options={SCOPES} {...setting<string>("scope", "")} />
        <TextField
          label="Refresh every"
          placeholder="1d"
          hint="Such as 12h or 7d, or never."
          {...draft.bind("refresh")}
        />
      </div>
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
          <Checkbox label="Read sitemaps" {...setting<boolean>("sitemaps", true)} />
        </div>
      </details>
    </Section>
  );
}
