import type { JSX } from "preact";
import { token } from "../api/client.ts";
import { useStore } from "../app/store.ts";
import { theme } from "../app/theme.ts";
import { Button } from "../ui/button.tsx";
import { SelectField } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";

const THEMES: Record<string, string> = { "": "As the system has it", light: "Light", dark: "Dark" };

export function BrowserSettings(): JSX.Element {
  return (
    <Section title="This browser" actions={<Button onClick={() => token.set(undefined)}>Sign out</Button>}>
      <SelectField label="Appearance" options={THEMES} value={useStore(theme) ?? ""} onChange={theme.set} />
    </Section>
  );
}
