import { DAY } from "../../text/duration.ts";

export type Days = [from: number, before: number];

/** The days of a year, a month or a day: 2024, 2024-03 or 2024/3/1. */
export function daysOf(text: string): Days | undefined {
  const parts = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(text);
  if (!parts) return undefined;
  const [year, month, day] = [Number(parts[1]), Number(parts[2] ?? 1) - 1, Number(parts[3] ?? 1)];
  const from = Date.UTC(year, month, day);
  if (new Date(from).getUTCMonth() !== month) return undefined;
  const before = parts[3] ? from + DAY : parts[2] ? Date.UTC(year, month + 1) : Date.UTC(year + 1, 0);
  return [from / DAY, before / DAY];
}

/** One date, or two with ".." between them. Both ends are included, and either may be left out. */
export function rangeOf(text: string): Days | undefined {
  const [first, last = first] = text.split("..") as [string, string?];
  const from = first ? daysOf(first)?.[0] : -Infinity;
  const before = last ? daysOf(last)?.[1] : Infinity;
  return from === undefined || before === undefined ? undefined : [from, before];
}
