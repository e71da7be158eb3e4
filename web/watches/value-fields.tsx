import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import type { NamedValue, ValueSource } from "./draft.ts";
import type { Trial } from "./use-trial.ts";

/** The ways to find a value, each under the setting that marks it. */
const KINDS = { row: "Table cell", css: "Selector", xpath: "XPath", json: "JSON path", pattern: "Pattern" };
type Kind = keyof typeof KINDS;

/** What a value or group holds on the page now. */
export function CurrentValue({
  label,
  name,
  trial: { test },
}: {
  label: string;
  name: string;
  trial: Trial;
}): JSX.Element {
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

type Place = NonNullable<ValueSource["row"]>;

/** What is typed is a label, a number too, unless the box says that it is a position. */
function PlaceField({
  label,
  placeholder,
  place = "",
  onChange,
}: {
  label: string;
  placeholder?: string;
  place?: Place;
  onChange(place: Place): void;
}): JSX.Element {
  const given = typeof place === "object" && "position" in place ? place.position : place;
  const isPosition = typeof given === "number";
  const text = given === 0 ? "" : String(given);
  const positionOf = (typed: string): Place => ({ position: Number(typed.replace(/\D/g, "")) });
  return (
    <div class="stack tight">
      <TextField
        label={label}
        placeholder={isPosition ? undefined : placeholder}
        value={text}
        onChange={(typed) => onChange(isPosition ? positionOf(typed) : typed)}
      />
      <Checkbox
        label={`${label} by position`}
        value={isPosition}
        onChange={(isOn) => onChange(isOn ? positionOf(text) : text)}
      />
    </div>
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
  const fault = trial.faultAt("values", name.trim());
  const [opensMore] = useState(
    Boolean(source.attribute ?? source.sheet ?? source.threshold ?? (kind !== "pattern" && source.pattern)),
  );
  const change = (key: keyof ValueSource, setting: unknown): void =>
    onChange({ name, source: { ...source, [key]: setting } });
  const bind = (key: keyof ValueSource) => ({
    value: String(source[key] ?? ""),
    onChange: (text: string) => change(key, text),
  });
  return (
    <fieldset class="value stack tight" aria-label={`Value ${name}`}>
      <div class="row apart unwrapped">
        <CurrentValue label="Reads now" name={name} trial={trial} />
        <Button kind="quiet" icon="cross" busy={false} aria-label={`Remove ${name}`} onClick={onRemove} />
      </div>
      <div class="columns narrow">
        <TextField
          label="Called"
          name={`values.${name.trim()}`}
          code
          value={name}
          onChange={(renamed) => onChange({ name: renamed, source })}
        />
        <SelectField
          label="Found by"
          options={KINDS}
          value={kind}
          onChange={(other) => onChange({ name, source: { threshold: source.threshold, [other]: "" } })}
        />
        {kind === "row" && <PlaceField label="Row" place={source.row} onChange={(row) => change("row", row)} />}
        {kind === "row" && (
          <PlaceField
            label="Column"
            placeholder="The next cell"
            place={source.column}
            onChange={(column) => change("column", column)}
          />
        )}
      </div>
      {source.table !== undefined && (
        <p class="hint">
          In the table <code>{source.table}</code>
        </p>
      )}
      {kind !== "row" && <TextField label={KINDS[kind]} code {...bind(kind)} />}
      {fault && <p class="fault">{fault}</p>}
      <details open={opensMore}>
        <summary>More about this value</summary>
        <div class="columns narrow">
          {kind === "css" && <TextField label="Attribute" code placeholder="None: its text" {...bind("attribute")} />}
          {kind === "row" && (
            <TextField
              label="Sheet"
              placeholder="Any"
              value={String(source.sheet ?? "")}
              onChange={(sheet) => change("sheet", sheet || undefined)}
            />
          )}
          {kind !== "pattern" && <TextField label="Narrowed by pattern" code placeholder="None" {...bind("pattern")} />}
          <TextField label="Least change" placeholder="0%" {...bind("threshold")} />
        </div>
      </details>
    </fieldset>
  );
}
