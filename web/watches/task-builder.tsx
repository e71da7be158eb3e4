import type { JSX } from "preact";
import type { Action } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import { counted } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Progress } from "../ui/progress.tsx";
import { ProxyField } from "../ui/proxy-field.tsx";
import { RenderField } from "../ui/render-field.tsx";
import type { WatchDraft } from "./draft.ts";
import { StepFields } from "./step-fields.tsx";
import type { Trial } from "./use-trial.ts";

interface Props {
  draft: Draft<WatchDraft>;
  trial: Trial;
}

function RequestFields({ draft: { value, bind, change }, trial: { faultAt } }: Props): JSX.Element {
  const method = value.method ?? (value.body ? "post" : "get");
  return (
    <div class="columns wide">
      <TextField
        label="Headers"
        rows={2}
        code
        hint="One to a line, such as X-Api-Key: …. They are kept secret."
        fault={faultAt("headers")}
        {...bind("headers")}
      />
      <TextField label="Cookie" type="password" fault={faultAt("cookie")} {...bind("cookie")} />
      <SelectField
        label="Method"
        options={{ get: "GET", post: "POST" }}
        value={method}
        onChange={(chosen) => change(chosen === "post" ? { method: chosen } : { method: undefined, body: undefined })}
      />
      {method === "post" && (
        <TextField
          label="Body"
          rows={2}
          code
          hint="JSON, or a form's fields as a=1&b=2. It is kept secret."
          fault={faultAt("body")}
          {...bind("body")}
        />
      )}
      <ProxyField fault={faultAt("proxy")} {...bind("proxy")} />
      <TextField
        label="Encoding"
        placeholder="As the page says"
        hint="Such as windows-1251, if its letters come out wrong."
        fault={faultAt("encoding")}
        {...bind("encoding")}
      />
      <RenderField {...bind("render")} />
      <Checkbox label="Watch it even if robots.txt bars it" {...bind("ignoreRobots")} />
    </div>
  );
}

export function TaskBuilder(props: Props & { isSaved: boolean; opening: Action<[], unknown> }): JSX.Element {
  const { draft, trial, isSaved, opening } = props;
  const { value, bind } = draft;
  const open = (): void => void opening.run();
  const steps = value.steps?.length;
  return (
    <Section title="Task" lead="Which page to watch.">
      <div class="row address">
        <TextField label="Address" required inputMode="url" placeholder="https://" onEnter={open} {...bind("url")} />
        <Button busy={opening.busy} onClick={open}>
          Open the page
        </Button>
      </div>
      <Progress of={opening}>{steps ? "Going through the steps" : "Fetching the page"}</Progress>
      <Problem error={opening.error} />
      <div class="columns">
        <TextField label="Name" disabled={isSaved} placeholder="Made from the address" {...bind("name")} />
        <TextField
          label="Tags"
          placeholder="Optional, with commas between"
          fault={trial.faultAt("tags")}
          {...bind("tags")}
        />
      </div>
      <details>
        <summary>Steps in a browser, such as a form to sign in{steps ? ` · ${counted(steps, "step")}` : ""}</summary>
        <StepFields draft={draft} trial={trial} />
      </details>
      <details>
        <summary>Signing in, scripts, encoding, POST and robots.txt</summary>
        <RequestFields draft={draft} trial={trial} />
      </details>
    </Section>
  );
}
