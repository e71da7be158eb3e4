import cronstrue from "cronstrue";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fieldError } from "../api/client.ts";
import { toggled } from "../ui/draft.ts";
import { SelectField, TextField } from "../ui/form.tsx";
import { capitalised, LOCAL_TIME_ZONE } from "../ui/format.ts";
import { cronOf, type SetTimes, setTimesOf } from "./times.ts";

export interface Schedule {
  every?: string;
  /** Empty while what is typed names no time. */
  cron?: string;
  timezone?: string;
}

interface Props {
  value: Schedule;
  onChange(schedule: Schedule): void;
  /** The interval that holds when none is given. */
  usual: string;
  faultAt?(field: keyof Schedule): string | undefined;
}

const KINDS = { every: "At an interval", times: "At set times", cron: "By a cron expression" };
const INTERVALS = { "15m": "Every 15 minutes", "1h": "Hourly", "6h": "Every 6 hours", "1d": "Daily" };
const DAYS = { Mon: 1, Tue: 2, Wed: 3, Thu: 4, Fri: 5, Sat: 6, Sun: 0 };
const MORNINGS = "0 7 * * *";

/** Such as "at 07:00, Monday through Friday". */
export function cronInWords(cron: string): string | undefined {
  try {
    return cronstrue.toString(cron, { use24HourTimeFormat: true }).replace(/^./, (first) => first.toLowerCase());
  } catch {
    return undefined;
  }
}

/** A blank setting is left out, and the watch would then run at the usual interval. */
export function requireTimes({ cron }: Schedule): void {
  if (cron?.trim() === "") throw fieldError("cron", "Say when to check.");
}

export function ScheduleFields({ value, onChange, usual, faultAt }: Props): JSX.Element {
  const { cron } = value;
  // What was last typed stands for as long as the schedule is the one that it made.
  const [typed, setTyped] = useState<{ cron: string; set?: SetTimes }>();
  const set =
    typed && typed.cron === cron ? typed.set : cron ? setTimesOf(cron) : { times: "", days: Object.values(DAYS) };
  const kind = cron === undefined ? "every" : set ? "times" : "cron";
  const made = set && cronOf(set);
  function type(cron: string, set?: SetTimes): void {
    setTyped({ cron, set });
    onChange({ cron });
  }
  function setTimes(changes: Partial<SetTimes>): void {
    const changed = { ...set!, ...changes };
    const result = cronOf(changed);
    type("cron" in result ? result.cron : "", changed);
  }
  function choose(chosen: keyof typeof KINDS): void {
    const kept = cron && (chosen === "cron" || setTimesOf(cron)) ? cron : MORNINGS;
    setTyped({ cron: kept, set: chosen === "times" ? setTimesOf(kept) : undefined });
    const timezone = kind === "every" ? LOCAL_TIME_ZONE : value.timezone;
    onChange(
      chosen === "every"
        ? { every: usual, cron: undefined, timezone: undefined }
        : { every: undefined, cron: kept, timezone },
    );
  }
  const bind = (field: keyof Schedule) => ({
    name: field,
    value: value[field],
    fault: faultAt?.(field),
    onChange: (text: string) => onChange({ [field]: text || undefined }),
  });
  const chip = (label: string, isOn: boolean, onClick: () => void): JSX.Element => (
    <button key={label} type="button" class="chip" aria-pressed={isOn} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      <div class="columns narrow">
        <SelectField label="Check" options={KINDS} value={kind} onChange={choose} />
        {kind === "every" && (
          <TextField label="Every" placeholder={usual} hint="Such as 15m, 6h or 1d." {...bind("every")} />
        )}
        {kind === "times" && (
          <TextField
            label="Times"
            name="cron"
            hint="Such as 7:00, 19:00."
            fault={made && "fault" in made ? made.fault : undefined}
            value={set!.times}
            onChange={(times) => setTimes({ times })}
          />
        )}
        {kind === "cron" && (
          <TextField
            label="Expression"
            code
            hint={capitalised(`${cronInWords(cron!) ?? "minute, hour, day, month and weekday"}.`)}
            {...bind("cron")}
            onChange={type}
          />
        )}
        {kind !== "every" && <TextField label="Time zone" placeholder="UTC" {...bind("timezone")} />}
      </div>
      {kind === "every" && (
        <div class="row">
          {Object.entries(INTERVALS).map(([every, label]) =>
            chip(label, (value.every ?? usual) === every, () => onChange({ every })),
          )}
        </div>
      )}
      {kind === "times" && (
        <fieldset class="row" aria-label="Days">
          {Object.entries(DAYS).map(([label, day]) => {
            const isOn = set!.days.includes(day);
            return chip(label, isOn, () => setTimes({ days: toggled(set!.days, day, !isOn) }));
          })}
        </fieldset>
      )}
    </>
  );
}
