import { Cron } from "croner";
import * as z from "zod";
import { DAY, HOUR, MINUTE, parseDuration, SECOND } from "../text/duration.ts";
import { hashText } from "../text/hash.ts";
import { durationSchema } from "../text/schema.ts";
import { timeZoneSchema } from "../text/time-zone.ts";

export interface Schedule {
  every?: string;
  cron?: string;
  timezone?: string;
}

const DEFAULT_INTERVAL_MS = HOUR;

function isCron(expression: string): boolean {
  try {
    // A sixth field would count seconds.
    return /^(@\w+|\S+(\s+\S+){4})$/.test(expression) && new Cron(expression).nextRun() !== null;
  } catch {
    return false;
  }
}

/** The settings of a schedule, to spread into a `settingsSchema` that is then refined with `checkSchedule`. */
export const scheduleSettings = {
  every: z
    .string("must be a length of time such as 15m, 6h or 1d")
    .pipe(durationSchema)
    .refine((text) => {
      const interval = parseDuration(text) ?? MINUTE;
      return interval >= MINUTE && interval <= 366 * DAY;
    }, "must be from 1m to a year")
    .optional(),
  cron: z
    .string()
    .trim()
    .refine(isCron, 'must be five fields that name a time to come, such as "0 7 * * 1-5"')
    .optional(),
  timezone: timeZoneSchema.optional(),
};

export function checkSchedule({ every, cron }: Schedule, context: z.RefinementCtx): void {
  if (every && cron) context.addIssue({ code: "custom", path: ["cron"], message: "give every or cron, not both" });
}

/**
 * The first run after `now`, so runs that were missed are never made up. An interval's phase comes from `key`:
 * watches of one address fall due together and share a fetch, while the others spread over the interval.
 */
export function nextRun({ every, cron, timezone = "UTC" }: Schedule, now: number, key: string): number {
  // A turn may start a moment early, and must not be given its own time again.
  const after = now + SECOND;
  if (cron) return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? after + 366 * DAY;
  const interval = every ? parseDuration(every)! : DEFAULT_INTERVAL_MS;
  const phase = hashText(key) % interval;
  return (Math.floor((after - phase) / interval) + 1) * interval + phase;
}

export function describeSchedule({ every = "1h", cron, timezone = "UTC" }: Schedule): string {
  return cron ? `${cron} (${timezone})` : `every ${every}`;
}
