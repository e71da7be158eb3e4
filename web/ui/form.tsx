import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Action } from "../api/use-action.ts";
import { FormFaults, useFault } from "./faults.ts";

interface FormProps {
  /** What submitting does. Its faults are shown beside their fields, and its outcome goes when the user types. */
  action: Pick<Action<[], unknown>, "run" | "busy" | "error"> & { reset?(): void };
  /** A form with many parts is not finished when one field is, so Enter saves it only with Ctrl or Cmd. */
  long?: boolean;
  children: ComponentChildren;
}

const faultyIn = (form: HTMLFormElement): HTMLElement[] => [
  ...form.querySelectorAll<HTMLElement>("[aria-invalid=true]"),
];

function showFirstFault(form: HTMLFormElement): void {
  const fields = faultyIn(form);
  for (const field of fields) field.closest("details")?.setAttribute("open", "");
  fields[0]?.focus();
}

export function Form({ action: { run, reset, busy, error }, long, children }: FormProps): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const labels = useRef(new Map<string, string>()).current;
  useEffect(() => error && showFirstFault(form.current!), [error]);
  function submit(event: Event): void {
    event.preventDefault();
    if (!busy) void run();
  }
  function holdEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey) form.current!.requestSubmit();
    if (event.target instanceof HTMLInputElement) event.preventDefault();
  }
  /** Each fault stays until its own field is changed. */
  function forgetOutcome({ type, target }: Event): void {
    // A choice reaches its draft with `change`, and drawing the form before that would undo it.
    const isChoice = (target as Element).matches("select, [type=checkbox], [type=radio]");
    if (isChoice !== (type === "change")) return;
    if (faultyIn(form.current!).every((field) => field === target)) reset?.();
  }
  return (
    <form
      ref={form}
      class="stack"
      onSubmit={submit}
      onInput={forgetOutcome}
      onChange={forgetOutcome}
      onKeyDown={long ? holdEnter : undefined}
    >
      <FormFaults.Provider value={{ error, labels }}>{children}</FormFaults.Provider>
    </form>
  );
}

interface FieldProps<Value> {
  label: string;
  /** As the API names it in a fault, such as "crawl.maxPages". */
  name?: string;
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
  props: Omit<FieldProps<unknown>, "onChange"> & { children(control: Control): JSX.Element },
): JSX.Element {
  const id = useId();
  const refusal = useFault(props.name, props.label, props.value);
  const fault = props.fault ?? refusal;
  const note = fault ?? props.hint;
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? "unseen" : undefined}>
        {props.label}
      </label>
      {props.children({ id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": !!fault })}
      {note && (
        <div id={`${id}-note`} class={fault ? "fault" : "hint"} role={fault ? "alert" : undefined}>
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

export function FileField(props: FieldProps<File[]> & { multiple?: boolean }): JSX.Element {
  return (
    <Field {...props}>
      {(control) => (
        <input
          {...control}
          class="input"
          type="file"
          multiple={props.multiple}
          onChange={(event) => props.onChange([...event.currentTarget.files!])}
        />
      )}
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
