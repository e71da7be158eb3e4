import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import type { WatchDraft } from "./draft.ts";
import type { Copy } from "./picking.ts";
import type { Trial } from "./use-trial.ts";

type Filter = NonNullable<WatchDraft["filters"]>[number];
type Expression = "css" | "xpath" | "json" | "ignore" | "ignoreLines" | "pattern";

const TEXTS = { visible: "All that is visible", main: "The main text only", source: "The markup" };
const MANY_LINES = ["json", "ignore", "ignoreLines"];

function inWords(filter: Filter): string {
  if (typeof filter === "string") return filter === "sort" ? "Sort the lines" : "Drop repeated lines";
  if ("keep" in filter) return `Keep the lines with ${filter.keep}`;
  if ("ignore" in filter) return `Drop the lines with ${filter.ignore}`;
  return "extract" in filter ? `Take each ${filter.extract}` : `Replace ${filter.replace} by “${filter.with}”`;
}

/** Which text of the page is watched. What is seldom needed is folded away unless the watch has it. */
export function TextFields(props: { draft: Draft<WatchDraft>; trial: Trial; kind?: Copy["kind"] }): JSX.Element {
  const { value, bind, change } = props.draft;
  const { trial, kind = "page" } = props;
  const { filters = [] } = value;
  // Once open it stays so, or it would close on the field that is being emptied.
  const opensMore = useRef(false);
  opensMore.current ||= Boolean(value.xpath || value.ignoreLines || value.text || value.links || filters[0]);
  const field = (key: Expression, label: string, placeholder: string, hint?: string): JSX.Element => (
    <TextField
      {...{ label, placeholder, hint }}
      code
      rows={MANY_LINES.includes(key) ? (value[key] ?? "").split("\n").length : undefined}
      fault={trial.faultAt(key)}
      {...bind(key)}
    />
  );
  return (
    <>
      {(kind === "page" || value.css) && field("css", "Region", "The whole page")}
      {(kind === "json" || value.json) && field("json", "Parts of the JSON", "All of it")}
      {(kind === "page" || value.ignore) && field("ignore", "Parts to ignore", "None")}
      {(kind !== "feed" || value.pattern) && field("pattern", "Regular expression", "None")}
      <details open={opensMore.current}>
        <summary>Main text, links, lines to ignore and XPath</summary>
        <div class="stack">
          <SelectField
            label="Text"
            options={TEXTS}
            value={value.text ?? "visible"}
            onChange={(text) => change({ text: text === "visible" ? undefined : text })}
          />
          <Checkbox
            label="Also watch where links lead"
            value={value.links}
            onChange={(isOn) => change({ links: isOn || undefined })}
          />
          {field("ignoreLines", "Lines to ignore", "None", "Words or a regular expression, one to a line.")}
          {field("xpath", "Region by XPath", "None")}
          {(kind === "feed" || value.items === false) && (
            <Checkbox
              label="Read the feed as text, not as items"
              value={value.items === false}
              onChange={(isOn) => change({ items: isOn ? false : undefined })}
            />
          )}
          {filters.map((filter, place) => (
            <div key={place} class="row picked">
              <span class="hint">{inWords(filter)}</span>
              <Button
                kind="quiet"
                icon="cross"
                busy={false}
                aria-label={`Remove filter ${place + 1}`}
                onClick={() => change({ filters: filters.toSpliced(place, 1) })}
              />
            </div>
          ))}
        </div>
      </details>
    </>
  );
}
