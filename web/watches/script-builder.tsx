import type { JSX } from "preact";
import { Button } from "../ui/button.tsx";
import { Marked } from "../ui/data.tsx";
import type { Draft } from "../ui/draft.ts";
import { TextField } from "../ui/form.tsx";
import { counted, formatMoment } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { type Fault, faultAt, type WatchDraft } from "./draft.ts";
import type { Trial } from "./use-trial.ts";

const REPLAYED_SHOWN = 5;

/** Rules to start from, written for the watch's first number. */
function templatesFor({ names, test }: Trial): Record<string, string> {
  const general = { "Any change": "if (modified()) notify()", "Keep each version": "if (modified()) download()" };
  const values = test.data?.values ?? {};
  const name = names.find((other) => values[other]?.number != null);
  if (name === undefined) return { ...general, "Words appear": 'if (contains(added(), "in stock")) notify()' };
  const [value, level] = [/^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name), values[name]!.number];
  return {
    "Rises above": `if (new(${value}) > ${level}) notify()`,
    "Falls below": `if (new(${value}) < ${level}) notify()`,
    "Moves by 5%": `if (abs(percent(${value})) > 5) notify()`,
    "Crosses a level": `if (crosses(${value}, ${level})) notify()`,
    ...general,
  };
}

/** The rule again, with the place of its mistake marked. */
function Place({ rule, fault: { offset } }: { rule: string; fault: Fault }): JSX.Element | null {
  if (offset === undefined) return null;
  const text = `${rule.trim()} `;
  const length = /^(\w+|.)/.exec(text.slice(offset))?.[0].length ?? 1;
  return (
    <pre class="hint">
      <Marked text={text} marks={[[offset, offset + length]]} />
    </pre>
  );
}

function Replay({ result: { replay, alerts } }: { result: NonNullable<Trial["test"]["data"]> }): JSX.Element {
  if (replay.versions === 0) {
    return (
      <Notice>
        On the page as it is now, this would send {alerts.length > 0 ? `“${alerts[0]!.message}”` : "nothing."}
      </Notice>
    );
  }
  const latest = replay.alerts.slice(-REPLAYED_SHOWN).reverse();
  return (
    <Notice>
      <strong>
        Over {counted(replay.versions, "stored version")}, this would have sent {counted(replay.total, "alert")}.
      </strong>
      {latest.map(({ at, message }) => `\n${formatMoment(at)}: ${message}`)}
    </Notice>
  );
}

export function ScriptBuilder({
  draft: { value, bind, change },
  trial,
}: {
  draft: Draft<WatchDraft>;
  trial: Trial;
}): JSX.Element {
  const { rules } = value;
  const replace = (place: number, ...by: string[]): void => change({ rules: rules.toSpliced(place, 1, ...by) });
  // Blank rules are not sent, so the server counts without them.
  const faultOf = (place: number): Fault | undefined =>
    rules[place]!.trim()
      ? faultAt(trial.faults, "rules", rules.slice(0, place).filter((rule) => rule.trim()).length)
      : undefined;
  return (
    <Section title="Script" lead="When to tell you. With no rules, any change does.">
      {rules.map((rule, place) => {
        const fault = faultOf(place);
        return (
          <div key={place} class="rule">
            <TextField
              label={`Rule ${place + 1}`}
              hideLabel
              code
              placeholder="if (…) notify()"
              value={rule}
              fault={fault?.message}
              onChange={(text) => replace(place, text)}
            />
            <Button kind="quiet" icon="cross" aria-label={`Remove rule ${place + 1}`} onClick={() => replace(place)} />
            {fault && <Place rule={rule} fault={fault} />}
          </div>
        );
      })}
      <fieldset class="row" aria-label="Add a rule">
        <span class="hint">Add a rule</span>
        {Object.entries({ ...templatesFor(trial), "My own": "" }).map(([label, rule]) => (
          <button key={label} type="button" class="chip" onClick={() => replace(rules.length, rule)}>
            {label}
          </button>
        ))}
      </fieldset>
      {rules.length === 0 && trial.names.length > 0 && (
        <TextField
          label="Ignore changes to a number of up to"
          placeholder="0%"
          fault={faultAt(trial.faults, "threshold")?.message}
          {...bind("threshold")}
        />
      )}
      {trial.test.data && <Replay result={trial.test.data} />}
    </Section>
  );
}
