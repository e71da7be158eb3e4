import type { JSX } from "preact";
import type { Action } from "../api/use-action.ts";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, TextField } from "../ui/form.tsx";
import { nameFrom } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

import { ProxyField } from "../ui/proxy-field.tsx";

import { RenderField } from "../ui/render-field.tsx";

import { type Fault, faultAt, type WatchDraft } from "./draft.ts";

interface Props {
  draft: Draft<WatchDraft>;
  isSaved: boolean;
  opening: Action<[], unknown>;
  faults: Fault[];
}

export function TaskBuilder({ draft: { value, bind }, isSaved, opening, faults }: Props): JSX.Element {
  const open = (): void => void opening.run();
  return (
    <Section title="Task" lead="Which page to watch.">
      <div class="row bottom">
        <TextField label="Name" disabled={isSaved} placeholder={nameFrom(value.url) || "Optional"} {...bind("name")} />
        <div class="row bottom widest">
          <TextField label="Address" required inputMode="url" placeholder="https://" onEnter={open} {...bind("url")} />
          <Button busy={opening.busy} onClick={open}>
            Open the page
          </Button>
        </div>
      </div>
      <Problem error={opening.error} />
      <details>
        <summary>Signing in, scripts, encoding and robots.txt</summary>
        <div class="columns wide">
          <TextField
            label="Headers"
            rows={2}
            code
            hint="One to a line, such as Authorization: Bearer …. They are kept secret."
            fault={faultAt(faults, "headers")?.message}
            {...bind("headers")}
          />
          <TextField label="Cookie" type="password" fault={faultAt(faults, "cookie")?.message} {...bind("cookie")} />
          <ProxyField fault={faultAt(faults, "proxy")?.message} {...bind("proxy")} />
          <TextField
            label="Encoding"
            placeholder="As the page says"
            hint="Such as windows-1251, if its letters come out wrong."
            fault={faultAt(faults, "encoding")?.message}
            {...bind("encoding")}
          />
          <RenderField {...bind("render")} />
          <Checkbox label="Watch it even if robots.txt bars it" {...bind("ignoreRobots")} />
        </div>
      </details>
    </Section>
  );
}
