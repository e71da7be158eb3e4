import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Empty } from "../ui/empty.tsx";
import { TextField } from "../ui/form.tsx";
import { Notice, Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { faultAt, type NamedValue, valueLabel, type WatchDraft } from "./draft.ts";
import { PagePicker } from "./page-picker.tsx";
import { identify, PICKS, type PickKind } from "./picking.ts";
import type { Trial } from "./use-trial.ts";
import { CurrentValue, ValueFields } from "./value-fields.tsx";

const TEXT_SHOWN = 5000;

interface Copy {
  html: string;
  /** The original's Content-Type. */
  type: string;
}

function Chooser({ copy: { html, type }, draft }: { copy: Copy; draft: Draft<WatchDraft> }): JSX.Element {
  const [chosen, setPick] = useState<PickKind>("value");
  // The copy of any other file is its lines, in which no selector would hold.
  const isText = /^(?!.*html).*(pdf|json|xml|text\/)/i.test(type);
  const pick = isText ? "pattern" : chosen;
  const picking = useAction(async (marked: string) => {
    const picked = await identify(marked, pick, draft.value);
    draft.change((now) => PICKS[pick].apply(picked, now));
    return picked.byPosition;
  });
  return (
    <div class="stack">
      <fieldset class="row" aria-label="What a click in the page picks">
        <span class="hint">Click to pick</span>
        {Object.entries(PICKS).map(([kind, { label }]) => (
          <button
            key={kind}
            type="button"
            class="chip"
            disabled={isText && kind !== pick}
            aria-pressed={kind === pick}
            onClick={() => setPick(kind as PickKind)}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <PagePicker html={html} onPick={picking.run} />
      <Problem error={picking.error} />
      {picking.result?.length ? (
        <Notice tone="warn">
          Nothing on the page names that {new Intl.ListFormat("en-GB", { type: "disjunction" }).format(picking.result)},
          so it is found by position. If the page moves things around, another will be taken for it.
        </Notice>
      ) : null}
    </div>
  );
}

export function PatternBuilder({
  draft,
  copy,
  trial,
}: {
  draft: Draft<WatchDraft>;
  copy?: Copy;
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
        {copy ? (
          <Chooser copy={copy} draft={draft} />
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
            <CurrentValue key={name} label={`${valueLabel(name)} reads`} name={name} trial={trial} />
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
