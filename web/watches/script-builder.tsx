import type { JSX } from "preact";
import { Button } from "../ui/button.tsx";
import { Marked } from "../ui/data.tsx";
import type { Draft } from "../ui/draft.ts";
import { TextField } from "../ui/form.tsx";
import { capitalised, counted, formatMoment, formatNumber } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { type Fault, faultAt, type WatchDraft } from "./draft.ts";
import { ItemList } from "./item-list.tsx";
import { templatesFor } from "./rule-templates.ts";
import type { Trial, Tried } from "./use-trial.ts";

const SHOWN = 5;

/** The rule again with the place of its mistake marked, and one that is right. */
function Mistake({
  rule,
  fault: { offset, message },
  example,
}: {
  rule: string;
  fault: Fault;
  example: string;
}): JSX.Element {
  const text = `${rule.trim()} `;
  const length = /^(\w+|.)/.exec(text.slice(offset))?.[0].length ?? 1;
  return (
    <div class="stack tight hint">
      {offset !== undefined && (
        <pre>
          <Marked text={text} marks={[[offset, offset + length]]} />
        </pre>
      )}
      {!message.includes("example") && (
        <p>
          For example: <code>{example}</code>
        </p>
      )}
    </div>
  );
}

/** What a rule that picks among items or passages makes of those that the page has now. */
function Kept({ kept: { of, items, caveat } }: { kept: NonNullable<Tried["kept"]>[number] }): JSX.Element {
  return (
    <div class="stack tight">
      <p class="hint" role="status">
        Of {formatNumber(of)} on the page now, it would keep {items.length > 0 ? `${items.length}:` : "none."}
      </p>
      <ItemList label="What the rule would keep" items={items} brief={SHOWN} />
      {caveat && <Notice tone="warn">{capitalised(caveat)}</Notice>}
    </div>
  );
}

function Replay({ result: { replay, alerts, items } }: { result: Tried }): JSX.Element {
  if (replay.versions === 0) {
    if (alerts[0]) return <Notice>On the page as it is now, this would send “{alerts[0].message}”</Notice>;
    const outcome = items
      ? "The items that are there now raise no alert."
      : "On the page as it is now, this would send nothing.";
    return <Notice>{outcome}</Notice>;
  }
  const latest = replay.alerts.slice(-SHOWN).reverse();
  return (
    <Notice>
      <strong>
        Over {counted(replay.versions, "stored version")}, this would have sent {counted(replay.total, "alert")}.
      </strong>
      {latest.map(({ at, message }) => `\n${formatMoment(at)}: ${message}`)}
    </Notice>
  );
}

export function ScriptBuilder({ draft, trial }: { draft: Draft<WatchDraft>; trial: Trial }): JSX.Element {
  const { rules, download = false, threshold } = draft.value;
  const tried = trial.test.data;
  const templates = templatesFor(trial);
  const replace = (place: number, ...by: string[]): void => draft.change({ rules: rules.toSpliced(place, 1, ...by) });
  const once = (act: () => void) => (event: MouseEvent) => event.detail > 1 || act();
  return (
    <Section
      title="Script"
      lead={`When to tell you. With no rules, ${tried?.items ? "each new item" : "any change"} does.`}
    >
      {rules.map((rule, place) => {
        // Blank rules are not sent, so the server counts without them.
        const sentAt = rule.trim() ? rules.slice(0, place).filter((other) => other.trim()).length : -1;
        const fault = faultAt(trial.faults, "rules", sentAt);
        const kept = tried?.kept?.find((it) => it.rule === rule.trim());
        return (
          <div key={place} class="rule">
            <TextField
              label={`Rule ${place + 1}`}
              name={`rules.${sentAt}`}
              hideLabel
              code
              placeholder="if (…) notify()"
              value={rule}
              fault={trial.faultAt("rules", sentAt)}
              onChange={(text) => replace(place, text)}
            />
            <Button
              kind="quiet"
              icon="cross"
              busy={false}
              aria-label={`Remove rule ${place + 1}`}
              onClick={() => replace(place)}
            />
            {fault ? (
              <Mistake rule={rule} fault={fault} example={Object.values(templates)[0]!} />
            ) : (
              kept && <Kept kept={kept} />
            )}
          </div>
        );
      })}
      <fieldset class="row" aria-label="Add a rule">
        <span class="hint">Add a rule</span>
        {Object.entries({ ...templates, "My own": "" }).map(([label, rule]) => (
          <button key={label} type="button" class="chip" onClick={once(() => replace(rules.length, rule))}>
            {label}
          </button>
        ))}
      </fieldset>
      <div class="row">
        <span class="hint">Also</span>
        <button
          type="button"
          class="chip"
          aria-pressed={download}
          onClick={once(() => draft.change({ download: !download || undefined }))}
        >
          Keep each version
        </button>
        {download && <span class="hint">The page of each change is kept for good, and not just for a year.</span>}
      </div>
      {rules.length === 0 && (trial.names.length > 0 || threshold) && (
        <div class="columns">
          <TextField
            label="Ignore changes to a number of up to"
            placeholder="0%"
            fault={trial.faultAt("threshold")}
            {...draft.bind("threshold")}
          />
        </div>
      )}
      {tried && !trial.faultAt("rules") && <Replay result={tried} />}
    </Section>
  );
}
