import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { TextField } from "../ui/form.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { faultAt, type NamedValue, valueLabel, type WatchDraft } from "./draft.ts";
import { PagePicker } from "./page-picker.tsx";
import { PICKS } from "./picking.ts";
import type { Trial } from "./use-trial.ts";
import { Reading, ValueFields } from "./value-fields.tsx";

type Pick = keyof typeof PICKS;

const TEXT_SHOWN = 5000;

function Chooser({ html, draft }: { html: string; draft: Draft<WatchDraft> }): JSX.Element {
  const [pick, setPick] = useState<Pick>("value");
  return (
    <div class="stack">
      <fieldset class="row" aria-label="What a click in the page picks">
        <span class="hint">Click to pick</span>
        {Object.entries(PICKS).map(([kind, { label }]) => (
          <button
            key={kind}
            type="button"
            class="chip"
            aria-pressed={kind === pick}
            onClick={() => setPick(kind as Pick)}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <PagePicker html={html} onPick={(element) => draft.change((now) => PICKS[pick].apply(element, now))} />
    </div>
  );
}

export function PatternBuilder({
  draft,
  html,
  trial,
}: {
  draft: Draft<WatchDraft>;
  html?: string;
  trial: Trial;
}): JSX.Element {
  const { value, bind, change } = draft;
  const { faults, names, test } = trial;
  const replace = (place: number, ...by: NamedValue[]): void =>
    change({ values: value.values.toSpliced(place, 1, ...by) });
  const groups = value.pattern ? names.filter((name) => !value.values.some((other) => other.name === name)) : [];
  const typed = (field: "css" | "ignore" | "pattern") => ({
    ...bind(field),
    code: true,
    fault: faultAt(faults, field)?.message,
  });
  return (
    <Section title="Pattern" lead="What to read from it. With nothing picked, all its text is watched.">
      <div class="builder">
        {html ? (
          <Chooser html={html} draft={draft} />
        ) : (
          <Empty title="Open the page to pick from it">
            A safe copy appears here. Click a cell, a value or a region, and the rest is written for you.
          </Empty>
        )}
        <div class="stack">
          {value.values.map((named, place) => (
            <ValueFields
              key={place}
              value={named}
              trial={trial}
              onChange={(changed) => replace(place, changed)}
              onRemove={() => replace(place)}
            />
          ))}
          <TextField label="Region" placeholder="The whole page" {...typed("css")} />
          <TextField
            label="Parts to ignore"
            rows={Math.max(1, value.ignore.split("\n").length)}
            placeholder="None"
            {...typed("ignore")}
            value={value.ignore}
          />
          <TextField label="Regular expression" placeholder="None" {...typed("pattern")} />
          {groups.map((name) => (
            <Reading key={name} label={`${valueLabel(name)} reads`} name={name} trial={trial} />
          ))}
          <div class="row">
            <Button
              kind="quiet"
              icon="plus"
              onClick={() =>
                replace(value.values.length, { name: `value_${value.values.length + 1}`, source: { css: "" } })
              }
            >
              Type a value by hand
            </Button>
          </div>
          <Problem error={test.error} retry={test.reload} />
          {test.data?.reason && <Notice tone="warn">{test.data.reason}</Notice>}
          {test.data?.text && (
            <details>
              <summary>The text that is read now</summary>
              <pre class="hint">{test.data.text.slice(0, TEXT_SHOWN)}</pre>
            </details>
          )}
        </div>
      </div>
    </Section>
  );
}
