/** Times of day on some days of the week, which is what most cron expressions say. Sunday is 0. */
export interface SetTimes {
  /** As they are typed, such as "7:00, 19:00". */
  times: string;
  days: number[];
}

const WEEK = [0, 1, 2, 3, 4, 5, 6];
/** With more than one an hour, an expression is easier to read than its times. */
const MAX_TIMES = 24;
const NUMBERS = /^\d+(-\d+)?(,\d+(-\d+)?)*$/;

const ascending = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

function numbersIn(field: string, most: number): number[] | undefined {
  if (!NUMBERS.test(field)) return undefined;
  const ranges = field.split(",").map((part) => part.split("-").map(Number) as [number, number?]);
  if (ranges.some(([from, to = from]) => from > to || to > most)) return undefined;
  return ascending(ranges.flatMap(([from, to = from]) => Array.from({ length: to - from + 1 }, (_, at) => from + at)));
}

/** Undefined if the expression says anything else. */
export function setTimesOf(cron: string): SetTimes | undefined {
  const [minute = "", hour = "", day, month, weekday = "", more] = cron.trim().split(/\s+/);
  const [minutes, hours] = [numbersIn(minute, 59), numbersIn(hour, 23)];
  const days = weekday === "*" ? WEEK : numbersIn(weekday, 7);
  if (!minutes || !hours || !days || day !== "*" || month !== "*" || more) return undefined;
  const times = hours.flatMap((at) => minutes.map((past) => `${at}:${String(past).padStart(2, "0")}`));
  return times.length > MAX_TIMES ? undefined : { times: times.join(", "), days: ascending(days.map((it) => it % 7)) };
}

/** Minutes since midnight in "7", "7:30", "19.30" or "7:30 pm". */
function minutesOf(time: string): number | undefined {
  const [, hour, minute = "0", half] = /^(\d\d?)(?:[:.h](\d\d))?([ap]m)?$/.exec(time) ?? [];
  if (!hour || Number(hour) > (half ? 12 : 23) || Number(minute) > 59) return undefined;
  return (half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour)) * 60 + Number(minute);
}

/** A run of days is a range, which reads as "Monday through Friday". */
function weekdaysOf(days: number[]): string {
  if (days.length === WEEK.length) return "*";
  const [first, last] = [Math.min(...days), Math.max(...days)];
  return days.length > 2 && last - first + 1 === days.length ? `${first}-${last}` : `${ascending(days)}`;
}

export function cronOf({ times, days }: SetTimes): { cron: string } | { fault: string } {
  const typed = times
    .toLowerCase()
    .replace(/\s*([ap])\.?m\b\.?/g, "$1m")
    .split(/[\s,;]+/)
    .filter((word) => word && word !== "and");
  if (typed.length === 0) return { fault: "Give a time, such as 7:00." };
  const unread = typed.find((time) => minutesOf(time) === undefined);
  if (unread) return { fault: `“${unread}” is not a time of day, such as 7:00 or 19:30.` };
  const all = ascending(typed.map((time) => minutesOf(time)!));
  const [hours, minutes] = [ascending(all.map((at) => Math.floor(at / 60))), ascending(all.map((at) => at % 60))];
  if (hours.length * minutes.length !== all.length)
    return { fault: "The times must be equally far past their hours, such as 7:30 and 19:30." };
  if (days.length === 0) return { fault: "Choose at least one day." };
  return { cron: `${minutes} ${hours} * * ${weekdaysOf(days)}` };
}
