import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import type { Draft } from "../ui/draft.ts";
import { Checkbox, SelectField, TextField } from "../ui/form.tsx";
import type { Step, WatchDraft } from "./draft.ts";
import type { Trial } from "./use-trial.ts";

/** Each action's name, and the labels of the fields that it takes. */
const ACTIONS: Record<Step["action"], { name: string; target?: string; value?: string }> = {
  fill: { name: "Fill in", target: "Field", value: "Text" },
  click: { name: "Click", target: "Button or link" },
  wait: { name: "Wait for", target: "Element, or a time such as 2s" },
  select: { name: "Choose", target: "List", value: "Option" },
  check: { name: "Tick", target: "Box" },
  uncheck: { name: "Untick", target: "Box" },
  press: { name: "Press", value: "Key" },
  goto: { name: "Go to", value: "Address" },
};
const NAMES = Object.fromEntries(Object.entries(ACTIONS).map(([action, { name }]) => [action, name])) as Record<
  Step["action"],
  string
>;

/** These find the fields of most forms with no look at the page. */
const SIGN_IN: Step[] = [
  { action: "fill", target: "form:has([type=password]) input:is([type=email], [type=text], :not([type]))", value: "" },
  { action: "fill", target: "[type=password]", value: "" },
  { action: "press", value: "Enter" },
];
const PLACEHOLDERS = new Map([
  [SIGN_IN[0]!.target, "Your user name"],
  [SIGN_IN[1]!.target, "Your password"],
]);

interface StepProps {
  step: Step;
  place: number;
  fault?: string;
  showsText: boolean;
  onChange(...by: Step[]): void;
  onMoveUp(): void;
}

function StepRow({ step, place, fault, showsText, onChange, onMoveUp }: StepProps): JSX.Element {
  const { action, target, value, optional } = step;
  const labels = ACTIONS[action];
  const change = (changes: Partial<Step>): void => onChange({ ...step, ...changes });
  const choose = (other: Step["action"]): void =>
    onChange({
      action: other,
      target: ACTIONS[other].target && target,
      value: { fill: "", press: "Enter" }[other as string],
    });
  const report = { name: `steps.${place}`, fault };
  return (
    <fieldset class="step" aria-label={`Step ${place + 1}`}>
      <div class="row">
        <SelectField label={`Step ${place + 1}`} options={NAMES} value={action} onChange={choose} />
        {(labels.target ?? target) !== undefined && (
          <TextField
            label={labels.target ?? "Field"}
            code
            {...report}
            value={target}
            onChange={(target) => change({ target })}
          />
        )}
        {labels.value && (
          <TextField
            label={labels.value}
            type={action === "fill" && !showsText && value !== "(hidden)" ? "password" : undefined}
            placeholder={action === "goto" ? "The watch's own" : PLACEHOLDERS.get(target)}
            {...(!labels.target && report)}
            value={value}
            onChange={(value) => change({ value })}
          />
        )}
      </div>
      <div class="row">
        {labels.target && (
          <Checkbox
            label="Only if it is there"
            value={optional}
            onChange={(isOn) => change({ optional: isOn || undefined })}
          />
        )}
        {place > 0 && (
          <Button kind="quiet" onClick={onMoveUp}>
            Move up
          </Button>
        )}
        <Button kind="quiet" icon="cross" aria-label={`Remove step ${place + 1}`} onClick={() => onChange()} />
      </div>
    </fieldset>
  );
}

/** What the browser does before the page is read. */
export function StepFields({ draft, trial }: { draft: Draft<WatchDraft>; trial: Trial }): JSX.Element {
  const { steps = [] } = draft.value;
  const [showsText, setShowsText] = useState(false);
  const splice = (place: number, count: number, ...by: Step[]): void =>
    draft.change({ steps: steps.toSpliced(place, count, ...by) });
  const fault = trial.faults.find(({ path }) => path.join() === "steps") && trial.faultAt("steps");
  return (
    <div class="stack">
      <p class="hint">
        Name a field or a button by the words on it, or by a selector. A sign-in is repeated when its session ends. What
        is filled in is kept secret, and typed only on this site.
      </p>
      {steps.map((step, place) => (
        <StepRow
          key={place}
          {...{ step, place, showsText }}
          fault={trial.faultAt("steps", place)}
          onChange={(...by) => splice(place, 1, ...by)}
          onMoveUp={() => splice(place - 1, 2, step, steps[place - 1]!)}
        />
      ))}
      {fault && <p class="fault">{fault}</p>}
      <div class="row">
        <Button icon="plus" busy={false} onClick={() => splice(steps.length, 0, { action: "click" })}>
          Add a step
        </Button>
        {steps.some(({ action }) => action === "fill") ? (
          <Checkbox label="Show the text as I type it" value={showsText} onChange={setShowsText} />
        ) : (
          <Button busy={false} onClick={() => splice(steps.length, 0, ...SIGN_IN)}>
            Add a sign-in
          </Button>
        )}
      </div>
    </div>
  );
}
