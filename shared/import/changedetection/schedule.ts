import type { Schedule } from "../../monitor/schedule.ts";
import { fieldsOf, textOf } from "../loose.ts";
import type { Source } from "./source.ts";

const MINUTES = { weeks: 7 * 24 * 60, days: 24 * 60, hours: 60, minutes: 1, seconds: 1 / 60 };
/** changedetection.io's own default. */
const DEFAULT_MINUTES = 180;
const DAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const minutesIn = (time: unknown): number =>
  Object.entries(MINUTES).reduce((sum, [unit, size]) => sum + (Number(fieldsOf(time)[unit]) || 0) * size, 0);

const intervalIn = (settings: Record<string, unknown>): number =>
  minutesIn(settings.time_between_check) || Number(settings.minutes_between_check) || 0;

function everyOf(minutes: number): string {
  if (minutes % MINUTES.days === 0) return `${minutes / MINUTES.days}d`;
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes}m`;
}

/** Checks at about that interval, in whole hours that cover the times of every day that is on. */
function cronOf(limit: Record<string, unknown>, minutes: number, notes: string[]): string | undefined {
  const windows = DAYS.flatMap((name, day) => {
    const { enabled, start_time, duration } = fieldsOf(limit[name]);
    const [hour = 0, minute = 0] = textOf(start_time).split(":").map(Number);
    const start = hour + minute / 60;
    return enabled ? { day, start, end: start + minutesIn(duration) / 60 } : [];
  });
  const first = Math.floor(Math.min(...windows.map(({ start }) => start)));
  const end = Math.min(Math.ceil(Math.max(...windows.map(({ end }) => end))), first + 24);
  if (!(end > first) || (windows.length === 7 && end - first === 24)) return undefined;
  const step = Math.max(1, Math.round(minutes / 60));
  const hours = Array.from({ length: Math.ceil((end - first) / step) }, (_, at) => (first + at * step) % 24);
  const isExact =
    windows.every((it) => it.start === first && it.end === end) &&
    end <= 24 &&
    (60 % minutes === 0 || minutes % 60 === 0) &&
    minutes <= MINUTES.days;
  const hourField = step === 1 && end <= 24 ? `${first}-${end - 1}` : hours.join();
  const cron = `${minutes < 60 ? `*/${minutes}` : 0} ${hourField} * * ${windows.map(({ day }) => day).join()}`;
  if (!isExact) notes.push(`Its times of day are rounded to one schedule for all days: ${cron}.`);
  return cron;
}

export function scheduleOf({ watch, requests, application, notes }: Source): Schedule {
  const usesDefault = watch.time_between_check_use_default ?? intervalIn(watch) === 0;
  const settings = usesDefault ? requests : watch;
  const given = intervalIn(settings) || intervalIn(requests) || DEFAULT_MINUTES;
  if (given < 1) notes.push("It is checked every minute, which is the most often that Vortal does.");
  const minutes = Math.max(1, Math.round(given));
  const limit = fieldsOf(settings.time_schedule_limit);
  const cron = limit.enabled ? cronOf(limit, minutes, notes) : undefined;
  const timezone = textOf(limit.timezone) || textOf(application.scheduler_timezone_default ?? application.timezone);
  return cron ? { cron, timezone: timezone || undefined } : { every: everyOf(minutes) };
}
