import type { JSX } from "preact";
import { useReply } from "../api/use-load.ts";
import { TextField } from "../ui/form.tsx";

/** Whom a watch, a price watch or a saved search tells. */
export function NotifyField(props: { value: string; fault?: string; onChange(value: string): void }): JSX.Element {
  const defaults = useReply("GET /api/alerts/settings").data?.recipients ?? [];
  const otherwise = defaults.length > 0 ? `they go to ${defaults.join(", ")}` : "they are only listed under Alerts";
  return (
    <TextField
      name="notify"
      {...props}
      label="Send alerts to"
      inputMode="email"
      hint={`Mail addresses or names of webhooks. If you leave this empty, ${otherwise}.`}
    />
  );
}
