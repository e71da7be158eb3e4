import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action } from "../api/use-action.ts";
import { Button } from "./button.tsx";
import { TextField } from "./form.tsx";
import { Problem } from "./notice.tsx";

/** A field for one address, and the button that does something with it. It may stand inside another form. */
export function UrlQuestion({
  label,
  verb,
  action,
}: {
  label: string;
  verb: string;
  action: Action<[string], unknown>;
}): JSX.Element {
  const [url, setUrl] = useState("");
  const ask = (): void => void action.run(url.trim());
  return (
    <>
      <div class="row">
        <TextField
          label={label}
          hideLabel
          inputMode="url"
          placeholder="https://"
          value={url}
          onChange={setUrl}
          onEnter={ask}
        />
        <Button busy={action.busy} onClick={ask}>
          {verb}
        </Button>
      </div>
      <Problem error={action.error} />
    </>
  );
}
