import type { JSX } from "preact";
import { Button } from "../ui/button.tsx";
import { SelectField, TextField } from "../ui/form.tsx";
import { faultAt, type NamedValue, type ValueSource } from "./draft.ts";
import type { Trial } from "./use-trial.ts";

/** The ways to find a value, each under the setting that marks it. */
const KINDS = { row: "Table cell", css: "Selector", json: "JSON path", pattern: "Pattern" };
type Kind = keyof typeof KINDS;

/** What a value or group holds on the page now. */
export function Reading({ label, name, trial: { test } }: { label: string; name: string; trial: Trial }): JSX.Element {
  const read = test.data?.values[name.trim()];
  return (
    <p class="row" role="status">
      <span class="hint">{label}</span>
      {read ? (
        <span class="reading one-line">{read.text ?? "nothing"}</span>
      ) : (
        !test.pending && <span class="hint">–</span>
      )}
      {read?.text && <span class="hint">as {read.number === null ? "text" : "a number"}</span>}
      {test.pending && <span class="spinner" />}
    </p>
  );
}

interface Props {
  value: NamedValue;
  trial: Trial;
  onChange(value: NamedValue): void;
  onRemove(): void;
}

export function ValueFields({ value: { name, source }, trial, onChange, onRemove }: Props): JSX.Element {
  const kind = (Object.keys(KINDS) as Kind[]).find((key) => source[key] !== undefined) ?? "css";
  const fault = faultAt(trial.faults, "values", name.trim());
  const bind = (key: keyof ValueSource) => ({
    value: String(source[key] ?? ""),
    onChange(text: string) {
      const isPosition = (key === "row" || key === "column") && /^[1-9]\d{0,2}$/.test(text);
      onChange({ name, source: { ...source, [key]: isPosition ? Number(text) : text } });
    },
  });
  return (
    <fieldset class="value stack tight" aria-label={`Value ${name}`}>
      <div class="row apart">
        <Reading label="Reads now" name={name} trial={trial} />
        <Button kind="quiet" icon="cross" aria-label={`Remove ${name}`} onClick={onRemove} />
      </div>
      <div class="columns narrow">
        <TextField label="Called" code value={name} onChange={(renamed) => onChange({ name: renamed, source })} />
        <SelectField
          label="Found by"
          options={KINDS}
          value={kind}
          onChange={(other) => onChange({ name, source: { [other]: "" } })}
        />
        {kind === "row" && <TextField label="Row" {...bind("row")} />}
        {kind === "row" && <TextField label="Column" {...bind("column")} />}
      </div>
      {kind !== "row" && <TextField label={KINDS[kind]} code {...bind(kind)} />}
      {fault && <p class="fault">{fault.message}</p>}
    </fieldset>
  );
}
