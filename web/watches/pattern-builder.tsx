import type { JSX } from "preact";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { capitalised } from "../ui/format.ts";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Chooser } from "./chooser.tsx";
import { type NamedValue, valueLabel, type WatchDraft } from "./draft.ts";
import { ItemsFields } from "./items-fields.tsx";
import type { Copy } from "./picking.ts";
import { TextFields } from "./text-fields.tsx";
import type { Trial } from "./use-trial.ts";
import { CurrentValue, ValueFields } from "./value-fields.tsx";

const TEXT_SHOWN = 5000;

interface Props {
  draft: Draft<WatchDraft>;
  copy?: Copy;
  trial: Trial;
}

export function PatternBuilder({ draft, copy, trial }: Props): JSX.Element {
  const { values, pattern, items } = draft.value;
  const { names, test } = trial;
  const replace = (place: number, ...by: NamedValue[]): void =>
    draft.change({ values: values.toSpliced(place, 1, ...by) });
  const groups = pattern ? names.filter((name) => !values.some((other) => other.name === name)) : [];
  const source = { [{ json: "json", table: "row" }[copy?.kind as string] ?? "css"]: "" };
  return (
    <Section title="Pattern" lead="What to read from it. With nothing picked, all of it is watched.">
      <div class="builder">
        {copy ? (
          <Chooser key={copy.html} copy={copy} draft={draft} />
        ) : (
          <Empty title="Open the page to pick from it">
            A safe copy appears here. Click a cell, a value, a list or a region, and the rest is written for you.
          </Empty>
        )}
        <div class="stack">
          <ItemsFields draft={draft} trial={trial} />
          {values.map((named, place) => (
            <ValueFields
              key={place}
              value={named}
              trial={trial}
              onChange={(changed) => replace(place, changed)}
              onRemove={() => replace(place)}
            />
          ))}
          {groups.map((name) => (
            <CurrentValue key={name} label={`${valueLabel(name)} reads`} name={name} trial={trial} />
          ))}
          <TextFields draft={draft} trial={trial} kind={copy?.kind} />
          <div class="row">
            <Button
              kind="quiet"
              icon="plus"
              busy={false}
              onClick={() => replace(values.length, { name: `value_${values.length + 1}`, source })}
            >
              Type a value by hand
            </Button>
            {!items && !test.data?.items && (
              <Button
                kind="quiet"
                icon="plus"
                onClick={() => draft.change({ items: { [copy?.kind === "json" ? "json" : "css"]: "" } })}
              >
                Type a list by hand
              </Button>
            )}
          </div>
          <Problem error={test.error} retry={test.reload} />
          {test.data?.reason && <Notice tone="warn">{capitalised(test.data.reason)}</Notice>}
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
