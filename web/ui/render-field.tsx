import type { JSX } from "preact";
import { SelectField } from "./form.tsx";

const CHOICES = { auto: "Where a page needs them", always: "Always", never: "Never" };
export type Render = keyof typeof CHOICES;

export function RenderField({
  value = "auto",
  onChange,
}: {
  value?: Render;
  onChange(value: Render): void;
}): JSX.Element {
  return (
    <SelectField
      label="Run scripts"
      hint="This takes Chrome, Chromium or Edge on the server."
      options={CHOICES}
      value={value}
      onChange={onChange}
    />
  );
}
