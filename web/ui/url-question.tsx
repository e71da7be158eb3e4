import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { faultsOf } from "../api/client.ts";
import type { Action } from "../api/use-action.ts";
import { Button } from "./button.tsx";
import { TextField } from "./form.tsx";
import { Problem } from "./notice.tsx";
import { Progress } from "./progress.tsx";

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
  function type(text: string): void {
    setUrl(text);
    action.reset();
  }
  const fault = faultsOf(action.error).find(({ field }) => field === "url");
  return (
    <>
      <div class="row top">
        <TextField
          label={label}
          hideLabel
          inputMode="url"
          placeholder="https://"
          fault={fault?.cause}
          value={url}
          onChange={type}
          onEnter={ask}
        />
        <Button busy={action.busy} onClick={ask}>
          {verb}
        </Button>
      </div>
      <Progress of={action}>Looking</Progress>
      {!fault && <Problem error={action.error} />}
    </>
  );
}
