import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
    </form>
  );
}

interface FieldProps<Value> {
  label: string;
  /** For a field whose surroundings already say what it is. */
  hideLabel?: boolean;
  hint?: ComponentChildren;
  fault?: string;
  value: Value | undefined;
  onChange(value: Value): void;
}

interface Control {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid": boolean;
}

function Field(
  props: Omit<FieldProps<never>, "value" | "onChange"> & { children(control: Control): JSX.Element },
): JSX.Element {
  const id = useId();
  const note = props.fault ?? props.hint;
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": !!props.fault })}
      {note && (
        <div id={`${id}-note`} class={props.fault ? "fault" : "hint"} role={props.fault ? "alert" : undefined}>
          {note}
        </div>
      )}
    </div>
  );
}

interface TextProps extends FieldProps<string> {
  type?: "password";
  inputMode?: "url" | "email" | "decimal";
  /** Makes it a text area. */
  rows?: number;
  code?: boolean;
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
  /** Takes the Enter key from the form around the field. */
  onEnter?(): void;
}

export function TextField(props: TextProps): JSX.Element {
  const { value = "", onChange, onEnter, type, rows, code, inputMode, placeholder, required, disabled } = props;
  const common = {
    ...{ value, inputMode, placeholder, required, disabled },
    class: code ? "input code" : "input",
    spellcheck: false,
    autocapitalize: "off" as const,
    autocomplete: type ? "new-password" : "off",
    onInput: (event: Event) => onChange((event.target as HTMLInputElement).value),
    onKeyDown(event: KeyboardEvent) {
      if (!onEnter || event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      onEnter();
    },
  };
  return (
    <Field {...props}>
      {(control) => {
        if (rows) return <textarea {...control} {...common} rows={rows} />;
        return type ? <input {...control} {...common} type="password" /> : <input {...control} {...common} />;
      }}
    </Field>
  );
}

/** `options` gives each value's label. */
export function SelectField<Value extends string>(
  props: FieldProps<Value> & { options: Record<Value, string> },
): JSX.Element {
  return (
    <Field {...props}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={props.value}
          onChange={(event) => props.onChange(event.currentTarget.value as Value)}
        >
          {Object.entries<string>(props.options).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, hideLabel, hint, value = false, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class={hideLabel ? "unseen" : undefined}>
        {label}
        {hint && <span class="hint">{hint}</span>}
      </span>
    </label>
  );
}
