import type { JSX } from "preact";
import { SelectField, TextField } from "../ui/form.tsx";
import { LOCAL_TIME_ZONE } from "../ui/format.ts";

export interface Schedule {
  every?: string;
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

const KINDS = { every: "At an interval", cron: "At set times" };
const INTERVALS = { "15m": "Every 15 minutes", "1h": "Hourly", "6h": "Every 6 hours", "1d": "Daily" };
const TIMES = { "0 7 * * *": "Each morning", "0 7 * * 1-5": "Weekday mornings", "0 9-17 * * 1-5": "Office hours" };

export function ScheduleFields({ value, onChange, usual, faultAt }: Props): JSX.Element {
  const kind = value.cron === undefined ? "every" : "cron";
  const choose = (chosen: keyof typeof KINDS): void =>
    onChange(
      chosen === "every"
        ? { every: usual, cron: undefined, timezone: undefined }
        : { every: undefined, cron: "0 7 * * *", timezone: LOCAL_TIME_ZONE },
    );
  const bind = (field: keyof Schedule) => ({
    name: field,
    value: value[field],
    fault: faultAt?.(field),
    onChange: (text: string) => onChange({ [field]: field === "cron" ? text : text || undefined }),
  });
  return (
    <>
      <div class="columns narrow">
        <SelectField label="Check" options={KINDS} value={kind} onChange={choose} />
        {kind === "every" ? (
          <TextField label="Every" placeholder={usual} hint="Such as 15m, 6h or 1d." {...bind("every")} />
        ) : (
          <>
            <TextField label="Times" code hint="As cron: minute, hour, day, month, weekday." {...bind("cron")} />
            <TextField label="Time zone" placeholder="UTC" {...bind("timezone")} />
          </>
        )}
      </div>
      <div class="row">
        {Object.entries(kind === "every" ? INTERVALS : TIMES).map(([preset, label]) => (
          <button
            key={preset}
            type="button"
            class="chip"
            aria-pressed={(value[kind] ?? usual) === preset}
            onClick={() => onChange({ [kind]: preset })}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
