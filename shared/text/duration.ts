export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: [RegExp, number][] = [
  [/^(ms|millis(econds?)?)$/, 1],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(h|hrs?|hours?|hourly)$/, HOUR],
  [/^(d|days?|daily)$/, DAY],
  [/^(w|weeks?|weekly)$/, 7 * DAY],
];
const PART = /\s*(\d+(?:\.\d+)?)?\s*([a-z]+)\s*/gy;

/** Milliseconds in "15m", "1h30m", "2 days" or "daily"; undefined for anything else. */
export function parseDuration(text: string): number | undefined {
  if (text.trim() === "0") return 0;
  let total = 0;
  let read = 0;
  for (const [part, count = "1", unit] of text.toLowerCase().matchAll(PART)) {
    const size = UNITS.find(([spelling]) => spelling.test(unit!))?.[1];
    if (size === undefined) return undefined;
    total += Number(count) * size;
    read += part.length;
  }
  return read > 0 && read === text.length ? Math.round(total) : undefined;
}
