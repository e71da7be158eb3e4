const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
const figures = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 14 });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const distances = new Intl.RelativeTimeFormat("en");

export const formatNumber = (value: number): string => numbers.format(value);
/** A figure read from a page, with all its digits. */
export const formatFigure = (value: number): string => figures.format(value);
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;
export const formatMoment = (at: number): string => moments.format(at);
/** A date as a page gave it, which no time zone should move. */
export const formatDay = (iso: string): string => days.format(new Date(iso));

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const UNITS = [
  ["year", 31_536_000_000],
  ["month", 2_592_000_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** Such as "3 hours ago" or "in 2 days". */
export function formatDistance(at: number): string {
  const ahead = at - Date.now();
  const [unit, ms] = UNITS.find(([, ms]) => Math.abs(ahead) >= ms) ?? [];
  if (unit) return distances.format(Math.round(ahead / ms), unit);
  return ahead > 0 ? "in a moment" : "just now";
}

/** An address without the parts that say nothing. */
export const shortUrl = (url: string): string => url.replace(/^https?:\/\/(www\.)?/i, "").replace(/\/$/, "");

/** A name that the API takes, from any text. */
export function nameFrom(text: string): string {
  const words =
    shortUrl(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("-").slice(0, 64);
}

export const LOCAL_TIME_ZONE = moments.resolvedOptions().timeZone;

/** An axis's labels: in `format` if that tells the ticks apart, else all with as many decimals as the finest needs. */
export function tickLabels(ticks: number[], format?: (value: number) => string): string[] {
  const labels = format && ticks.map(format);
  if (labels && new Set(labels).size === ticks.length) return labels;
  let decimals = 0;
  while (decimals < 20 && ticks.some((tick) => Number(tick.toFixed(decimals)) !== Number(tick.toPrecision(14))))
    decimals++;
  return ticks.map(
    new Intl.NumberFormat(undefined, { minimumFractionDigits: decimals, maximumFractionDigits: decimals }).format,
  );
}
